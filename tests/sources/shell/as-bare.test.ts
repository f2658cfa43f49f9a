import { afterEach, describe, expect, test } from "bun:test";
import { clearDesks, Desk, INSTALLED, SHELLS } from "./desk.ts";

afterEach(clearDesks);

const SLOW = '#!/bin/sh\necho "<at-$1>"\nexec sleep 2\n';
const SERVER = `#!/bin/sh
trap 'echo "<reloaded>"' HUP
trap 'sleep 0.3; echo "<saved>"; exit 7' TERM
touch ../up
for i in $(seq 200); do sleep 0.05; done
`;
const MISBEHAVES = '#!/bin/sh\necho "<ran-$1>"\nexit ${2-0}\n';

/** What a dialogue shows between angle brackets, which must be the same with the set-up and without. */
async function expectAsBare(shell, lines, rc = {}) {
  const [bare, wrapped] = await Promise.all(
    ["", SHELLS[shell].load].map(async (load) => {
      const desk = new Desk(shell);
      desk.shell = { ...desk.shell, load };
      for (const [path, text] of Object.entries({ "../bin/cargo": SLOW, "slow.sh": SLOW, "../bin/npm": SERVER }))
        desk.write(path, text);
      for (const path of ["../bin/just", "../home/tools/just", "tool.sh"])
        desk.write(path, MISBEHAVES.replace("ran", path.includes("home") ? "own" : "ran"));
      desk.write("serve.sh", SERVER);
      const shown = (await desk.type(lines, rc)).replaceAll(desk.root, "");
      return [...shown.matchAll(/<(?!ready>)[^<>\n$"'(]+>/g)].flat();
    }),
  );
  expect(bare).not.toEqual([]);
  expect(wrapped).toEqual(bare);
  return bare;
}

describe.each(INSTALLED)("%s", (shell) => {
  const fish = shell === "fish";
  const { status } = SHELLS[shell];
  const said = (code) => `echo "<"${fish ? `(${code})` : `$(${code})`}">"`;
  const loop = (body) => (fish ? `for host in one two; ${body}; end` : `for host in one two; do ${body}; done`);
  const job = fish ? "$last_pid" : "$!";
  const untilUp = "sh -c 'until [ -e ../up ]; do sleep 0.05; done; sleep 0.2'";

  describe.each(["cargo", "./slow.sh"])("Ctrl-Z in %s", (program) => {
    const stop = ["<at-one>", "\x1a"];
    const after = [`echo "<stopped-${status}>"`, "fg", `echo "<ended-${status}>"`];
    test.each([
      ["a loop", loop(`${program} $host`)],
      ["a list", `${program} one; echo "<"next">"`],
      ["a chain", `${program} one && echo "<"next">"`],
      ["a line's end", `true && ${program} one`],
      ["a pipeline", `${program} one | cat`],
    ])("in %s", (_, line) => expectAsBare(shell, [line, stop, ...after]));
  });

  test.if(fish)("Ctrl-Z is reported, and only then", async () => {
    const after = 'function fish_job_summary; echo "<$argv[1] $argv[3..4]>"; end';
    const lines = ["cargo one", ["<at-one>", "\x1a"], "just two", "fg"];
    expect(await expectAsBare(shell, lines, { after })).toContain("<1 cargo one STOPPED>");
  });

  test.each(["npm", "./serve.sh"])("`%s &` is the job that signals and `wait` reach", async (program) => {
    const lines = [
      `${program} &`,
      untilUp,
      `kill -HUP ${job}; sleep 0.5`,
      `kill ${job}; wait ${job}; echo "<was-${status}>"`,
    ];
    expect(await expectAsBare(shell, lines)).toEqual(expect.arrayContaining(["<reloaded>", "<saved>"]));
  });

  test.skipIf(fish)("a tight limit on the same line", () =>
    expectAsBare(shell, ["(ulimit -n 8; make say WORD=x) >../out", said("cat ../out")]),
  );

  test("status 130 ends no line, and a pipeline keeps each status", () =>
    expectAsBare(shell, [
      'just one 130; echo "<"next">"',
      `just two 3 >/dev/null | ./tool.sh three 4; echo "<${{ bash: "${PIPESTATUS[*]}" }[shell] ?? "$pipestatus"}>"`,
    ]));

  test("output streams through a function", () => {
    const after = fish ? "function through; command cat; end" : "through() { cat; }";
    const before = `echo 'echo one; for i in $(seq 99); do [ -e ../seen ] || sleep 0.05; done; echo "<$(ls ../seen)>"' >../s`;
    return expectAsBare(shell, ["sh ../s | through | sh -c 'read line; touch ../seen; cat'"], { before, after });
  });

  test("a look-up finds the program, on the same line too", () =>
    expectAsBare(shell, [
      `just one; ${said("command -v just")}`,
      `just ${fish ? "(command -v just)" : "$(command -v just)"}`,
      said("type just | head -1 | tr -d '()'"),
      ...(fish ? [] : [`just two; (${said("command -v just")})`, `just three && ${said("which just")}`]),
    ]));

  test("the program is the one that the shell would have run", () =>
    expectAsBare(shell, [
      "just one",
      ...(fish
        ? ["PATH=~/tools:$PATH just two", "set -p PATH ~/tools; just three"]
        : [
            "PATH=~/tools:$PATH just two",
            'export PATH="~/tools:$PATH"',
            "just three",
            "export PATH=../home/later:~/later:${PATH#*:}",
            "just four",
            "cp -r ~/tools ~/later",
            "just five",
            shell === "bash" ? "hash -p ~/tools/just just" : "hash just=~/tools/just",
            "just six",
            "just seven",
          ]),
    ]));

  test.each(["just", "./tool.sh"])("what is set for %s never stops it from starting", (program) =>
    expectAsBare(
      shell,
      [
        `BUN_OPTIONS=--version ${program} one`,
        `BUN_BE_BUN=1 ${program} two`,
        `source ../bun && ${program} three`,
        `${program} four`,
        fish ? "set -e BUN_BE_BUN" : "unset BUN_BE_BUN",
        ...(fish
          ? []
          : [
              `${program} five; (ulimit -d 50000; ${program} six)`,
              `tight() { ulimit -s 128; ${program} seven; }; (tight)`,
            ]),
        ...(fish ? [] : [`ulimit -S -d 50000; ${program} eight`, `${program} nine`]),
        fish ? `ulimit -S -s 128; ${program} ten` : "",
      ],
      { before: "echo 'export BUN_BE_BUN=1' >../bun" },
    ),
  );

  test("a command gets the shell's limit on open files, and `_` names it", () =>
    expectAsBare(shell, ["ulimit -S -n 200", "sh ../limit"], { before: `echo 'echo "<$(ulimit -n)>"' >../limit` }));

  test("no other program of a line, or of the prompt, gets what was typed before", async () => {
    const desk = new Desk(shell);
    const after = shell === "zsh" ? "precmd() { env >>../seen; whence -p make >>../seen }" : "";
    const lines = ["make", "./gen.sh canary", "make say; env >>../seen", "make say | env >>../seen"];
    await desk.type([...lines, ...(fish ? [] : ["make say; (env >>../seen)"])], { after });
    expect(desk.read("../seen")).not.toMatch(/canary|bin\/borg$/m);
  });

  test.skipIf(fish)("a job is listed as it was typed", async () => {
    const shown = await new Desk(shell).type(["echo 'sleep 9' >s.sh", "sh s.sh &", "jobs", "kill %sh; wait"]);
    expect(shown).toMatch(/running +sh s\.sh/i);
  });
});

test("bash before 4.2 gets PIPESTATUS back from the trap", () => {
  const desk = new Desk("bash");
  // A later bash restores it by itself, so the trap's code is run as a command.
  const script = (line) => `eval "$(borg init bash)"; trap - DEBUG; __borg_is_of_prompt() { true; }
    code='true; false | true'; __borg_keep_statuses
    eval "${line}; $code; echo \\\${PIPESTATUS[*]}"`;
  for (const [line, statuses] of [
    ["(exit 3)", "3"],
    ["true", "0"],
    ["(exit 2) | true | (exit 5) | true", "2 0 5 0"],
  ]) {
    desk.write("../script", script(line));
    expect(desk.ok("bash ../script")).toBe(`${statuses}\n`);
  }
});
