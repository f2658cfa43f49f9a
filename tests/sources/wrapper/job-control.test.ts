import { expect, test } from "bun:test";
import { asBare } from "./prompt.ts";

const LINUX = process.platform === "linux";
const SHOW_PID = "open('pid.new', 'w').write(str(os.getpid())); os.rename('pid.new', 'pid')";

function stateOf(p) {
  return p.sh(`ps -o stat= -p ${p.read("pid")}`).out.trim()[0] ?? "gone";
}

const stopped = (p) => p.waitFor("a stop", () => stateOf(p) === "T");
const running = (p) => p.waitFor("it to run", () => "RS".includes(stateOf(p)));
const gone = (p) => p.waitFor("its end", () => ["gone", "Z"].includes(stateOf(p)));

test("a shell that a script starts has job control, and keeps its signals to itself", async () => {
  await asBare(async (p) => {
    p.python("subprocess.call(['bash', '--norc'], env={**os.environ, 'PS1': '<inner>'})", "print('left')");
    p.write("outer", "#!/bin/bash\ntrap 'echo disturbed' INT\n$W python3 p.py\n");
    let shown = await p.run("./outer", "<inner>");
    await p.run(`sh -c 'echo u""p; exec sleep 99'`, "up\r\n");
    p.type("\x1a");
    expect(await p.until("<inner>")).toContain("Stopped");
    await p.run("fg", "sleep 99'\r\n");
    await Bun.sleep(500);
    p.type("\x03");
    shown += await p.until("<inner>");
    shown += await p.run("exit");
    expect(shown).toContain("left");
    expect(shown).not.toMatch(/disturbed|KeyboardInterrupt|job control/);
    return p.run("stty -g");
  });
});

test.each(["$W python3 p.py", "$W sh -c 'python3 p.py; :'", "sh -c '$W python3 p.py; :'"])(
  "%s stops at Ctrl-Z, stops again when it reads after bg, and reads after fg",
  async (line) => {
    await asBare(async (p) => {
      p.python(SHOW_PID, "print('up', flush=True)", "print('got', input())");
      await p.run(line, "up\r\n");
      p.type("\x1a");
      expect(await p.until()).toContain("Stopped");
      await stopped(p);
      await p.run("bg; until jobs %1 | grep -q Stopped; do sleep 0.05; done");
      p.type("fg\n");
      await running(p);
      expect(await p.run("hello")).toContain("got hello");
    });
  },
);

test("a job that starts in the background gets the terminal with fg", async () => {
  await asBare(async (p) => {
    p.python(SHOW_PID, "while not os.path.exists('go'): time.sleep(0.02)", "print(len(getpass.getpass('Word: ')))");
    await p.run("$W python3 p.py &");
    await p.file("pid");
    await p.run("fg", "p.py\r\n");
    p.write("go", "");
    await p.until("Word: ");
    return p.run("tangerine");
  });
});

test.each(["$W less -Ppag''ing long", "$W sh -c 'less -Ppag\"\"ing long; :'"])(
  "%s restores the screen at Ctrl-Z, and comes back",
  async (line) => {
    await asBare(async (p) => {
      p.write("long", "line\n".repeat(200));
      await p.run(line, "paging");
      await Bun.sleep(300);
      p.type("\x1a");
      await p.waitFor("the main screen", () => p.unread.includes("\x1b[?1049l") && p.unread.includes("Stopped"));
      await p.run("fg", "\x1b[?1049h");
      await p.until("paging");
      p.type("q");
      await p.until();
    });
  },
);

test("a job that is continued before borg has stopped goes on", async () => {
  await asBare(async (p) => {
    // borg waits a while for such a program to restore the screen, and the script around it has stopped at once.
    const wait = "while not os.path.exists('go'): time.sleep(0.02)";
    p.python(SHOW_PID, "tty.setcbreak(0)", "print('\\x1b[?1049hup', flush=True)", wait, "print('went on')");
    await p.run("sh -c '$W python3 p.py; :'", "up\r\n");
    p.type("\x1a");
    await p.until();
    await stopped(p);
    await p.run("touch go; fg", "went on");
  });
});

test("a program that suspends itself stops the script around it", async () => {
  await asBare(async (p) => {
    p.python("os.kill(0, signal.SIGTSTP)", "print('back')");
    expect(await p.run("sh -c '$W python3 p.py; :'")).toContain("Stopped");
    expect(await p.run("fg")).toContain("back");
  });
});

test.if(LINUX).each(
  ["$!", "%1"].flatMap((job) => [
    [job, ""],
    [job, ">log 2>&1"],
  ]),
)("STOP, CONT, HUP and KILL to %s act on the command %s", async (job, redirection) => {
  await asBare(async (p) => {
    p.python(
      "signal.signal(1, lambda *_: open('hups', 'a').write('x'))",
      "time.sleep(0.3)",
      SHOW_PID,
      "time.sleep(99)",
    );
    await p.run(`$W python3 p.py ${redirection} &`);
    await p.file("pid");
    for (const _ of [1, 2]) {
      await p.run(`kill -STOP ${job}`);
      await stopped(p);
      await p.run(`kill -CONT ${job}`);
      await running(p);
    }
    await p.run(`kill -HUP ${job}`);
    await p.file("hups");
    await Bun.sleep(300);
    await p.run(`kill -KILL ${job}`);
    await gone(p);
    return p.read("hups");
  });
});

test("kill %1 ends a job that is stopped for input", async () => {
  await asBare(async (p) => {
    p.python(SHOW_PID, "input()");
    await p.run("$W python3 p.py & until jobs %1 | grep -q Stopped; do sleep 0.05; done");
    await p.run("kill %1");
    await gone(p);
  });
});

test("a job whose shell is gone does not wait for the terminal", async () => {
  await asBare(async (p) => {
    await p.run("( $W sh -c 'sleep 0.3; read x </dev/tty; touch done' & )");
    await p.file("done");
  });
});

test("a background child outlives the command, and can still print", async () => {
  const shown = await asBare(async (p) => {
    await p.run("$W sh -c '(until [ -e go ]; do sleep 0.02; done; seq 2) &'");
    p.write("go", "");
    return p.until("2\r\n");
  });
  expect(shown).toBe("1\r\n2\r\n");
});

test("closing the terminal hangs up on the command and its children", async () => {
  await asBare(async (p) => {
    p.python("time.sleep(0.3)", SHOW_PID, "time.sleep(99)");
    p.type("$W sh -c 'python3 p.py; :'\n");
    await p.file("pid");
    await p.close();
    await gone(p);
  });
});

test("status, death by a signal, and a failure to start are the command's own", async () => {
  await asBare(async (p) => {
    p.write("plain", "echo plain $1\n");
    await p.run("chmod +x plain");
    const ends = `$W sh -c 'exit 130'; echo $?; $W sh -c 'kill $$'; echo $?; $W ./plain x; $W ls /dev/fd; $W printf %s $'\\xe9'`;
    return [await p.run(ends), (await p.run("$W ./nothing; echo $?")).slice(-14)];
  });
});

test("a script does not find itself, with a terminal or without", async () => {
  await asBare(async (p) => {
    const name = `look${process.pid}.sh`;
    p.write(
      name,
      `#!/bin/sh\npgrep -f ${name} >found; wc -l <found; sleep 0.2; pgrep -f ${name} >found; wc -l <found\n`,
    );
    return p.run(`$W ./${name}; $W sh ${name} >log 2>&1; cat log`);
  });
});

test("a question is shown before the job stops for its answer", async () => {
  await asBare(async (p) => {
    for (const _ of [1, 2, 3, 4, 5]) {
      await p.run(`$W sh -c 'sleep 0.1; echo wh""o; read x' &`, "who\r\n");
      await p.run("kill -KILL $!");
    }
  });
});
