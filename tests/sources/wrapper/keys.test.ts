import { expect, test } from "bun:test";
import { asBare } from "./prompt.ts";

const LINUX = process.platform === "linux";
const MENU = "curses.wrapper(lambda screen: (screen.addstr('pick'), screen.getkey()))";
const AWAIT_GO = "until [ -e go ]; do sleep 0.02; done";

test.each([
  ["getpass", "print(len(getpass.getpass('Word: ')))"],
  ["read -s", `os.execvp('bash', ['bash', '-c', 'read -rsp "Word: " w; echo \${#w}'])`],
  ["stty", `os.system('stty -echo </dev/tty; printf "Word: "; read w; stty echo; echo \${#w}')`],
])("a password that %s asks for after a menu is not echoed", async (_, ask) => {
  const shown = await asBare(async (p) => {
    p.python(MENU, ask);
    await p.run("$W python3 p.py", "pick");
    p.type("a");
    await p.until("Word: ");
    return (await p.run("tangerine")) + (await p.run("stty -g"));
  });
  expect(shown).toMatch(/^\s*9\r\n/);
});

test("a password straight after a name is not echoed, and the name is echoed once", async () => {
  const shown = await asBare(async (p) => {
    p.python("print(input('Name: '), len(getpass.getpass('Word: ')))");
    await p.run("$W python3 p.py", "Name: ");
    return (await p.run("ann", "Word: ")) + (await p.run("tangerine"));
  });
  expect(shown).toStartWith("ann\r\nWord: \r\nann 9\r\n");
});

test.if(LINUX)("echo goes off though the command prints nothing more", async () => {
  const shown = await asBare(async (p) => {
    await p.run(`$W sh -c 'echo u""p; sleep 1; stty -echo; sleep 0.1; touch off; read w; stty echo'`, "up\r\n");
    await p.file("off");
    return p.run("tangerine");
  });
  expect(shown).not.toContain("tangerine");
});

test("what was typed before a password prompt is not taken for the password", async () => {
  const shown = await asBare(async (p) => {
    p.python(`os.system('echo up; ${AWAIT_GO}')`, "print(getpass.getpass('Word: '))");
    await p.run("$W python3 p.py", "up\r\n");
    await p.run("early", "early\r\n");
    p.write("go", "");
    await p.until("Word: ");
    return p.run("late");
  });
  expect(shown).toContain("late");
});

test.each([
  ["an erased word and an arrow", "one two\x17\x1b[Ax\x7f\n\x04"],
  ["a literal Ctrl-C and a tab", "a\x16\x03\tb\n\x04"],
  ["Ctrl-D within a line", "ab\x04cd\x04\x04"],
  ["letters beyond ASCII, and empty lines", "żó\x7fł\n\n\n\x04"],
  ["a long line", `${"x".repeat(900)}\n\x04`],
  ["many lines", `${"a line\n".repeat(100)}\x04`],
])("%s reach the command and the screen as typed", async (_, keys) => {
  await asBare(async (p) => {
    await p.run(`$W sh -c 'echo u""p; cat >got'`, "up\r\n");
    p.type(keys);
    return [await p.until(), p.read("got")];
  });
});

test.each([
  ["select", "select.select([0], [], [])"],
  ["poll", "p = select.poll(); p.register(0, select.POLLIN); p.poll()"],
  ["an event loop", "import selectors; s = selectors.DefaultSelector(); s.register(0, 1); s.select()"],
])("a line reaches a grandchild that waits in %s", async (_, wait) => {
  const shown = await asBare(async (p) => {
    p.python("print('up', flush=True)", wait, "print('got', input())");
    await p.run("$W sh -c 'python3 p.py; :'", "up\r\n");
    return p.run("hello");
  });
  expect(shown).toContain("got hello");
});

test("Enter reaches a program that only glances at its input", async () => {
  await asBare(async (p) => {
    p.python("print('up', flush=True)", "while not select.select([0], [], [], 0)[0]: time.sleep(0.05)", "input()");
    await p.run("$W python3 p.py", "up\r\n");
    return p.run("");
  });
});

test("a single key is read and echoed once", async () => {
  const shown = await asBare(async (p) => {
    await p.run(`$W bash -c 'read -n1 -p "Su""re? " k; echo "[$k]"'`, "Sure? ");
    p.type("y");
    return p.until();
  });
  expect(shown).toStartWith("y[y]");
});

test.each([false, true])("lines that are typed ahead are left for the shell (TIOCSTI: %p)", async (takesKeysBack) => {
  const work = async (p) => {
    await p.run(`$W sh -c 'echo u""p; read name; ${AWAIT_GO}; echo "hi $name"'`, "up\r\n");
    p.type("ann\necho $((6 * 7))\necho $((6 *");
    await Bun.sleep(700);
    p.write("go", "");
    return (await p.until("42\r\n")) + (await p.run(" 8))", "48\r\n")).slice(-4);
  };
  expect(await asBare(work, { takesKeysBack })).toContain("hi ann");
});

test("keys go to the pager that the command feeds, and the modes end as they began", async () => {
  await asBare(async (p) => {
    const before = await p.run("stty -g");
    await p.run(`$W sh -c 'seq 99; ${AWAIT_GO}' | { less -Ppag''ing; touch go; }`, "paging");
    p.type("q");
    await p.until();
    expect(await p.run("stty -g")).toBe(before);
  });
});

test.if(LINUX)("a program that opens the real terminal by its name, as pinentry does, gets its password", async () => {
  const work = async (p) => {
    p.write(
      "ask",
      `#!/bin/sh\n${AWAIT_GO}; stty -echo; echo Word:; sleep 0.8; read w; stty echo; echo "got $w"; touch done\n`,
    );
    await p.run(`setsid -f ./ask <$(tty); $W sh -c 'touch go; until [ -e done ]; do sleep 0.02; done'`, "Word:");
    return p.run("tangerine");
  };
  expect(await asBare(work, { takesKeysBack: true })).toContain("got tangerine");
});

test("the command sees the terminal's own modes, and what it sets stays set", async () => {
  await asBare(async (p) => (await p.run("$W stty -g; $W stty -echoe intr ^B cols 77")) + (await p.run("stty -a")));
});

test("output is exact in raw mode and out of it, on /dev/tty too", async () => {
  const shown = await asBare((p) => {
    p.python(
      "own = os.open('/dev/tty', os.O_WRONLY)",
      "for n in range(3000): os.write([1, 2, own][n % 3], b'%d\\r\\n\\n\\r' % n)",
      "time.sleep(1); modes = termios.tcgetattr(0); tty.setraw(0); os.write(1, b'a\\nb\\r\\n'); time.sleep(1)",
      "termios.tcsetattr(0, termios.TCSADRAIN, modes)",
    );
    return p.run("$W python3 p.py");
  });
  expect(shown).toContain("a\nb\r\n");
});

test("another job's lines keep their returns", async () => {
  const shown = await asBare((p) =>
    p.run(`( (${AWAIT_GO}; seq 3; touch done) & ); $W sh -c 'touch go; until [ -e done ]; do sleep 0.02; done'`),
  );
  expect(shown).toContain("1\r\n2\r\n3\r\n");
});

test("a command that started beside a program in raw mode does not bring that mode back", async () => {
  await asBare(async (p) => {
    p.python(
      `open('up', 'w'); os.system('${AWAIT_GO}; sleep 0.3')`,
      "print(len(getpass.getpass('Word: ')), file=sys.stderr)",
    );
    const neighbour = "stty raw -echo; touch raw; until [ -e up ]; do sleep 0.02; done; stty -raw echo; touch go";
    await p.run(`{ until [ -e raw ]; do sleep 0.02; done; $W python3 p.py; } | { ${neighbour}; } </dev/tty`, "Word: ");
    return (await p.run("tangerine")) + (await p.run("stty -g"));
  });
});
