import { afterEach, describe, expect, test } from "bun:test";
import { clearDesks, Desk, INSTALLED, OLD_BASH, SHELLS } from "./desk.ts";

afterEach(clearDesks);

/** Says whether borg started it. */
const PROBE = "#!/bin/sh\ncase $(ps -o comm= -p $PPID) in *borg) echo '<wrapped>' ;; *) echo '<bare>' ;; esac\n";

/** A desk on which every program of these tests is the probe. */
function probed(shell, settings) {
  const desk = new Desk(shell);
  for (const name of [
    "python3",
    "python3.12",
    "node",
    "cargo",
    "npm",
    "ledgerctl",
    "psql",
    "docker",
    "pip3",
    "gcc-12",
    "safe-chain",
  ])
    desk.write(`../bin/${name}`, PROBE);
  for (const path of ["test.sh", "api/test.sh", ".venv/bin/python", "../outside.sh"]) desk.write(path, PROBE);
  if (settings) desk.settings(settings);
  return desk;
}

/** Types each line, and holds it to what its probes should say. */
async function expectRuns(desk, table, rc) {
  const shown = await desk.type(
    table.flatMap(([line]) => [line, "echo next''-line"]),
    rc,
  );
  const said = shown
    .split("next-line")
    .map((part) => [...part.matchAll(/<(wrapped|bare|own)>/g)].map(([, word]) => word));
  expect(table.map(([line], nth) => [line, ...said[nth]])).toEqual(table);
}

describe.each(INSTALLED)("%s", (shell) => {
  const fish = shell === "fish";
  const path = fish ? "bare" : "wrapped";
  // zsh cannot treat two commands of a line apart.
  const early = shell === "zsh" ? "bare" : "wrapped";
  const define = (name, body) => (fish ? `function ${name}; ${body}; end` : `${name}() { ${body}; }`);

  test("an interpreter is wrapped with a script or a module, and not at a prompt or with code", async () => {
    await expectRuns(probed(shell), [
      ["python3 app.py", "wrapped"],
      ["python3.12 -B -m pytest -c x.ini", "wrapped"],
      ['RATES="a b" node x.js "|"', "wrapped"],
      ["node x.js | cat", path],
      ["node --test", "wrapped"],
      [".venv/bin/python app.py", path],
      ["python3", "bare"],
      ["python3 -q", "bare"],
      ["python3 -i app.py", "bare"],
      ["python3 -c pass", "bare"],
      ["node -e 1", "bare"],
      ["python3 <Makefile", "bare"],
      ["python3 app.py; python3", early, "bare"],
    ]);
  });

  test("the repository's own scripts are wrapped, and no others", async () => {
    await expectRuns(probed(shell), [
      ["./test.sh", path],
      ["api/test.sh --fast", path],
      ["./test.sh | cat", path],
      ["./test.sh && true", shell === "bash" ? "wrapped" : "bare"],
      ["cd api && ./test.sh", path],
      ["cd .."],
      ["../outside.sh", "bare"],
      ["cd ..; ./outside.sh; cd shop", "bare"],
    ]);
  });

  test("a client is wrapped when it is given work and no prompt", async () => {
    await expectRuns(probed(shell), [
      ["gcc-12 a.c; pip3 install six", "wrapped", "wrapped"],
      ["pip3 show install", "bare"],
      ["psql shop -c 'select 1'", "wrapped"],
      ["psql shop <Makefile", "wrapped"],
      ["psql shop", "bare"],
      ["docker compose -f a.yml up", "wrapped"],
      ["docker compose logs up", "bare"],
      ["docker run -it debian", "bare"],
    ]);
  });

  test("a program is observed after its line has changed the PATH", async () => {
    const desk = probed(shell);
    desk.write("../venv/pytest", PROBE);
    desk.write("activate", "export PATH=$PWD/../venv:$PATH\n".replace("$PATH", '"$PATH"'));
    await expectRuns(desk, [["source ./activate && pytest", "wrapped"]]);
  });

  test("another tool's function of a program's name still runs, and is observed", async () => {
    const before = fish
      ? [
          define("wrapSafeChainCommand", "env -u NOTHING safe-chain $argv"),
          define("npm", "wrapSafeChainCommand npm $argv"),
        ]
      : [define("guarded", 'command -v safe-chain >/dev/null && (safe-chain "$@")'), define("npm", 'guarded npm "$@"')];
    await expectRuns(probed(shell), [["npm test", "wrapped"]], { before: before.join("\n") });
  });

  test("wrapAlso and wrapNever adjust the list", async () => {
    await expectRuns(probed(shell, { wrapAlso: ["ledgerctl"], wrapNever: ["cargo", "python", "api/test.sh"] }), [
      ["ledgerctl; cargo build; npm test", "wrapped", "bare", "wrapped"],
      ["python3 app.py; node x.js", "bare", "wrapped"],
      ["api/test.sh", "bare"],
    ]);
  });

  test("wrap replaces the list", async () => {
    await expectRuns(probed(shell, { wrap: ["ledgerctl", "python3"] }), [
      ["ledgerctl; npm test; node x.js; ./test.sh", "wrapped", "bare", "bare", "bare"],
      ["python3 app.py; python3", early, "bare"],
    ]);
  });

  test("a function stays the user's, and the runners in it are wrapped", async () => {
    const before = [
      define("node", "echo '<own>'"),
      define("build", "cargo build; cargo test"),
      "alias t='python3 -m pytest'",
    ];
    const table = [
      ["node x.js", "own"],
      ["build", "wrapped", "wrapped"],
      // An old bash fires its trap again for what `command` runs.
      ...(OLD_BASH ? [] : [["command cargo build", "bare"]]),
      ["t", "wrapped"],
    ];
    await expectRuns(probed(shell), table, { before: before.join("\n") });
  });

  test("a function that is defined on the line of a wrapper is kept", async () => {
    const line = `cargo build; ${define("cargo", "echo '<'own'>'")}`;
    const desk = probed(shell);
    expect(await desk.type([line, "true", "cargo build"])).toContain("<own>");
  });

  test("a program is observed once its lazy loader has unset itself", async () => {
    const before = fish
      ? define("npm", "functions -e npm; command npm $argv")
      : define("npm", 'unset -f npm; npm "$@"');
    await expectRuns(
      probed(shell),
      [
        ["npm test", path],
        ["npm test", "wrapped"],
      ],
      { before },
    );
  });

  test("nothing is left defined, and a lookup finds the program", async () => {
    const desk = probed(shell);
    const shown = await desk.type([
      "cargo build",
      "python3 app.py",
      "type cargo python3",
      "python3 app.py; type python3",
    ]);
    expect(shown.match(/ is (?:hashed \()?\S+\/bin\/(?:cargo|python3)/g)).toHaveLength(3);
  });

  test("what draws the prompt is not wrapped", async () => {
    const before = {
      bash: "PROMPT_COMMAND='node prompt.js 2>/dev/null'; PS1='$(npm -v)'$PS1",
      zsh: "draw() { node prompt.js; }; precmd_functions+=(draw)",
      fish: "function draw --on-event fish_prompt; node prompt.js; end",
    }[shell];
    const shown = await probed(shell).type(["node x.js", "", "true"], { before });
    expect([shown.match(/<wrapped>/g).length, shown.includes("<bare>")]).toEqual([1, true]);
  });

  test.each(shell === "bash" ? ["", "ignorespace", "ignoreboth"] : [""])(
    "nothing of a line that starts with a space is kept %s",
    async (control) => {
      const desk = new Desk(shell);
      const lines = ["make", "make", " make WORD=unlisted", " sh broken.sh unlisted", " ./broken.sh unlisted"];
      await desk.type(lines, { after: control && `HISTCONTROL=${control}` });
      expect(desk.stored()).not.toContain("unlisted");
      expect(desk.stored().match(/"outcome":"fail"/g)).toHaveLength(2);
    },
  );

  test.skipIf(fish)("a copy of the functions works without the variables, under nounset", async () => {
    const desk = new Desk(shell);
    await desk.type(["make say; typeset -f >../snapshot"]);
    expect(desk.ok(`${shell} -uc 'source ../snapshot; make say WORD=so'`)).toBe("said-so\n");
  });

  test.skipIf(shell === "bash" && OLD_BASH)("`time` reports", async () => {
    const desk = probed(shell);
    const shown = await desk.type(["time cargo build", "time cargo build 2>/dev/null", "time cargo build | cat"]);
    const report = { bash: /real\t/g, zsh: /cargo build.* total/g, fish: /Executed in/g }[shell];
    expect(shown.match(report)).toHaveLength(3);
    expect(shown.match(/<\w+>(?<!<ready>)/)[0]).toBe("<wrapped>");
  });

  test("a crash is reported", async () => {
    const desk = new Desk(shell);
    desk.write("crash.sh", "kill -SEGV $$\n");
    expect((await desk.type(["sh crash.sh"])).match(/segmentation fault|by signal SIGSEGV/gi)).toHaveLength(1);
  });

  test("so is a kill", async () => {
    const desk = new Desk(shell);
    desk.write("killed.sh", "#!/bin/sh\nkill -KILL $$\n");
    const shown = await desk.type(["sh killed.sh", "./killed.sh"]);
    expect(shown.match(/Killed|killed {2}|by signal SIGKILL/g)).toHaveLength(2);
  });

  test.skipIf(fish)("`set -x` shows nothing of borg's", async () => {
    expect(await new Desk(shell).type(["set -x", "./gen.sh", "make", "set +x"])).not.toContain("__borg");
  });

  test("a variable that was the fix can be exported", async () => {
    const desk = new Desk(shell);
    desk.write("Makefile", "all:\n\t@test $(RATES) || { echo 'Error: the rates table is empty'; exit 1; }\n");
    const shown = await desk.type([
      "make",
      "RATES=ecb make",
      "make",
      "export RATES=ecb",
      "make",
      `echo was-${SHELLS[shell].status}`,
    ]);
    expect(shown).toContain("`RATES=ecb make` passed. For this shell: `export RATES=ecb`.");
    expect(shown).toContain("was-0");
    expect(desk.fails("borg run -- make")).toEndWith("`RATES=ecb make` passed.");
  });

  test("doctor says which of the last lines were observed, and why not", async () => {
    const desk = probed(shell, { wrapNever: ["cargo"] });
    const lines = [
      "npm test",
      "cargo build",
      "ledgerctl",
      " npm test unlisted",
      "nice npm test",
      "borg doctor --json >../doctor",
    ];
    await desk.type(lines);
    const typed = JSON.parse(desk.read("../doctor")).filter(({ subject }) => subject === "typed");
    expect(typed.map(({ text }) => text)).toEqual(
      [
        /^`npm test` was observed/,
        /^`cargo.*wrapNever/,
        /^`ledgerctl`.*not on the list/,
        /space$/,
        /`nice` starts the program/,
      ].map((text) => expect.stringMatching(text)),
    );
    expect(typed[2].remedy).toContain("borg watch ledgerctl");
    expect(desk.read("../doctor")).not.toContain("unlisted");
  });
});

test("doctor says when a terminal's shell has not loaded the set-up", async () => {
  expect((await new Desk("bash").terminal("borg doctor")).shown).toContain("it has not loaded the set-up");
});

describe("bash's DEBUG trap", () => {
  test.skipIf(OLD_BASH)("a subshell that starts a line is seen into, and no command finds `set -T` on", async () => {
    const desk = probed("bash");
    await expectRuns(desk, [["(cd api && ./test.sh && cargo build)", "wrapped", "wrapped"]]);
    expect((await desk.type(["echo on-$-", "(echo on-$-)"])).match(/on-\w+/g).join()).not.toContain("T");
  });

  test("a command finds the shell as it left it", async () => {
    const line =
      '[[ ab =~ (b) ]]; sleep 9 & job=$!; mkdir -p word; echo "$_-${BASH_REMATCH[1]}-$((job == $!))"; kill $!';
    expect(await new Desk("bash").type(["make", line])).toContain("word-b-1");
  });

  test("a trap of the user's fires as it would without borg's", async () => {
    const after = `trap 'echo "$?:$BASH_COMMAND" >>../fired' DEBUG; f() { true; }`;
    const lines = [": >../fired", "make", "f", "(true)", "", "false | true"];
    const [desk, bare] = [new Desk("bash"), new Desk("bash")];
    bare.shell = { ...bare.shell, load: "" };
    for (const each of [desk, bare]) await each.type(lines, { after });
    expect(desk.read("../fired")).toBe(bare.read("../fired"));
    expect(desk.sawFailure()).toBe(true);
  });

  test("under extdebug, the user's trap can still skip a command", async () => {
    const after = `shopt -s extdebug; trap '[[ $BASH_COMMAND != "touch skipped" ]]' DEBUG`;
    const desk = new Desk("bash");
    await desk.type(["touch skipped", "touch made", "make"], { after });
    expect([desk.exists("skipped"), desk.exists("made"), desk.sawFailure()]).toEqual([false, true, true]);
  });

  test("under extdebug, a failure does not make it skip the next command", async () => {
    const desk = new Desk("bash");
    await desk.type(["false", "touch made"], { after: "shopt -s extdebug" });
    expect(desk.exists("made")).toBe(true);
  });

  test("it comes back after it is replaced or removed, and after a long loop", async () => {
    await expectRuns(probed("bash"), [
      ["trap 'seen=yes' DEBUG"],
      ["seen=; cargo build; [[ $seen ]] || cargo build", "wrapped"],
      ["trap - DEBUG"],
      ["for i in {1..600}; do true; done; cargo build", "bare"],
      ["cargo build", "wrapped"],
    ]);
  });

  test("a RETURN trap that a function left behind does not fire again", async () => {
    const after = `tidy() { trap 'echo tidied' RETURN; }; other() { true; }`;
    expect((await new Desk("bash").type(["tidy", "other", "", "make"], { after })).match(/tidied/g)).toHaveLength(1);
  });

  test("`set -x` shows nothing of it", async () => {
    const shown = await new Desk("bash").type(["set -x", "ls -d .", "mkdir out"]);
    expect(shown.match(/^\++ .*/gm).map((line) => line.trim())).toEqual(["+ ls -d .", "+ mkdir out", "+ exit 0"]);
  });
});
