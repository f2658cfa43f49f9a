import { afterEach, describe, expect, test } from "bun:test";
import { clearDesks, Desk, INSTALLED, OLD_BASH } from "./desk.ts";

afterEach(clearDesks);

const GEN = [["./gen.sh"]];

/** Its scripts are not wrapped, so they reach borg through the shell's notes. */
class NotingDesk extends Desk {
  constructor(shell) {
    super(shell);
    this.settings({ wrapNever: ["./*"] });
  }
}

/** A case may end in the shell that cannot tell, and so must learn nothing. */
const CASES = [
  ["a command in between is the step", ["make", "ls", "", "./gen.sh", "echo done", "make"], GEN],
  ["a command before the failure is none", ["./other.sh", "rm ../generated.h", "make", "./gen.sh", "make"], GEN],
  ["a step and the rerun on one line", ["make", "./gen.sh && make"], GEN],
  ["the same with a semicolon", ["make", "./gen.sh; make"], GEN],
  ["the failure, the step and the rerun on one line", ["make; ./gen.sh; make"], GEN, "zsh"],
  ["a step after the failure on its line", ["make; ./gen.sh", "make"], GEN],
  ["a step before the failure on its line is none", ["mkdir ../x && make", "./gen.sh", "make"], GEN],
  ["a failed command is no step", ["make", "./broken.sh", "./gen.sh", "./broken.sh; make"], GEN],
  [
    "an alias is stored as what it stands for",
    ["alias g=./gen.sh", "alias lk='ls -l'", "make", "lk", "g", "make"],
    GEN,
  ],
  ["a run that is typed out gets the notes", ["borg run -- make", "./gen.sh", "borg run -- make"], GEN],
  ["a rerun in a pipeline gets the notes", ["make | cat", "./gen.sh", "make | cat"], GEN, "fish"],
  [
    "a step keeps its directory",
    ["mkdir a; cd a", "cd ..; make", "cd a", "mkdir b", "cd ..", "./gen.sh", "make"],
    [["cd a && mkdir b", "./gen.sh"]],
  ],
  [
    "steps keep their order",
    ["make", "./other.sh", "make say", "./gen.sh", "make"],
    [["./other.sh", "make say", "./gen.sh"]],
  ],
  [
    "the same step counts again for a second failure",
    ["make", "./gen.sh", "make", "rm ../generated.h", "make", "./gen.sh", "make"],
    GEN,
  ],
];

describe.each(INSTALLED)("%s", (shell) => {
  const cases = CASES.map(([name, lines, steps, unsure]) => [name, lines, unsure === shell ? [] : steps]);

  test.each(cases)("%s", async (_, lines, steps) => {
    const desk = new NotingDesk(shell);
    await desk.type(lines);
    expect(desk.steps()).toEqual(steps);
  });

  test.skipIf(shell === "fish").each(cases)("with wrapped scripts, %s", async (_, lines, steps) => {
    const desk = new Desk(shell);
    await desk.type(lines);
    expect(desk.steps()).toEqual(steps);
  });

  test.each([
    ["what a step writes is its own work", ["./tidy.sh"], []],
    ["an edit before a step is not", ["echo 1 >rates.h", "sleep 0.1", "./gen.sh"], ["rates.h"]],
    ["nor is one on its line", ["./gen.sh; echo 1 >rates.h"], ["rates.h"]],
  ])("%s", async (_, lines, edits) => {
    const desk = new NotingDesk(shell);
    desk.write("Makefile", "all:\n\t@test -e rates.h || { echo 'error: rates.h is stale' >&2; exit 1; }\n");
    desk.write("tidy.sh", "#!/bin/sh\nsleep 0.6; echo 1 >rates.h; sleep 0.1\n");
    await desk.type(["make", ...lines, "make"]);
    expect(desk.json("borg list --json").map(({ fix_edits }) => fix_edits)).toEqual([edits]);
  });

  test("a step counts when its own report is overtaken, also in a shell without a clock", async () => {
    const desk = new NotingDesk(shell);
    const after = shell === "fish" ? "function __borg_report; end" : "__borg_load; __borg_report() { :; }";
    const before = shell === "bash" ? "unset EPOCHREALTIME" : "";
    await desk.type(["make", "./other.sh", "./gen.sh", "ls", "make"], { before, after });
    expect(desk.steps()).toEqual([["./other.sh", "./gen.sh"]]);
  });

  test("the step is recalled, and was journalled once", async () => {
    const desk = new NotingDesk(shell);
    const shown = await desk.type(["make", "./gen.sh", "make say", "make say", "make", "rm ../generated.h", "make"]);
    expect(shown).toContain("was hit before; it passed after running `./gen.sh`");
    expect(desk.read(`${desk.store}/journal/runs.jsonl`).match(/"cmd":".\/gen.sh"/g)).toHaveLength(1);
  });

  test("private lines and secrets stay off the disk", async () => {
    const desk = new NotingDesk(shell);
    await desk.type([
      "make",
      " ./other.sh unlisted",
      "./gen.sh --token=canary12345",
      " ./other.sh unlisted && make",
      "make",
    ]);
    expect(desk.steps()).toEqual([["./gen.sh --token=***"]]);
    expect(desk.stored()).not.toMatch(/unlisted|canary/);
  });

  test("long lines and many of them leave room to start a command", async () => {
    const desk = new NotingDesk(shell);
    const long = Array.from({ length: 45 }, (_, nth) => `echo ${nth}${"é".repeat(900)} >/dev/null`);
    await desk.type(["make", ...long, "./gen.sh", "make"]);
    expect(desk.steps()).toEqual(GEN);
  });

  test("a builtin, a function or a loop is not suggested", async () => {
    const desk = new NotingDesk(shell);
    const [after, loop] =
      shell === "fish"
        ? ["function mend; ./other.sh; end", "for n in 1; ./other.sh; end"]
        : ["mend() { ./other.sh; }", "for n in 1; do ./other.sh; done"];
    await desk.type(["make", "./gen.sh", "umask 022", "mend", loop, "make"], { after });
    expect(desk.steps()).toEqual([[]]);
    const shown = desk.ok(`borg show ${desk.json("borg list --json")[0].id}`);
    expect([/gen\.sh/.test(shown), /umask|mend|other\.sh/.test(shown)]).toEqual([true, false]);
  });

  test("a command in the background is no step", async () => {
    const desk = new NotingDesk(shell);
    await desk.type(["make", "./other.sh &", "wait", "./gen.sh", "make"]);
    const shown = desk.ok(`borg show ${desk.json("borg list --json")[0].id}`);
    expect([shown.includes("gen.sh"), shown.includes("other.sh")]).toEqual([true, false]);
  });

  test.skipIf(shell === "fish").each([
    [{ before: "set -a" }, "true"],
    [{}, "set -a; make say; . /dev/null; set +a"],
  ])("`set -a` exports nothing of borg's: %j %s", async (rc, line) => {
    const desk = new NotingDesk(shell);
    await desk.type([line, "env >../bare"], rc);
    expect(desk.read("../bare").match(/^\w*__borg\w+/gm)).toBeNull();
  });

  test("no program inherits the notes", async () => {
    const desk = new NotingDesk(shell);
    const after = shell === "fish" ? "" : "set -a";
    await desk.type(["./gen.sh canary", "make env >../wrapped", "env >../bare"], { after });
    for (const file of ["../wrapped", "../bare"]) expect(desk.read(file)).not.toMatch(/canary|BORG_NOTED=/);
    expect(desk.read("../wrapped")).toContain("BORG_HOME=");
  });

  test("a noted pass does not close a failure of its own", async () => {
    const desk = new NotingDesk(shell);
    await desk.type(["borg run -- ./broken.sh; make", "cp gen.sh broken.sh", "./broken.sh", "make say"]);
    expect(desk.stored()).not.toContain('"closed"');
  });
});

test.if(INSTALLED.includes("fish"))("fish's `and` joins a step to the rerun", async () => {
  const desk = new NotingDesk("fish");
  await desk.type(["make", "./other.sh; and ./gen.sh; and make"]);
  expect(desk.steps()).toEqual([["./other.sh", "./gen.sh"]]);
});

describe("bash's history", () => {
  const SHARED = "HISTFILE=../history; PROMPT_COMMAND='history -a; history -c; history -r;'$PROMPT_COMMAND";
  const SETTINGS = [
    ...["ignorespace", "ignoredups", "ignoreboth", "erasedups", "ignoreboth:erasedups"].map((c) => `HISTCONTROL=${c}`),
    "HISTIGNORE='ls:make:other*'",
    "HISTSIZE=8; HISTTIMEFORMAT='%F '",
    SHARED,
  ];

  test.each(SETTINGS)("%s", async (after) => {
    const desk = new NotingDesk("bash");
    const lines = ["ls", "./gen.sh", "rm ../generated.h", "make", "./broken.sh", " ./other.sh", "", "./gen.sh", "ls"];
    await desk.type([...lines, "make"], { after });
    expect(desk.steps()).toEqual(GEN);
  });

  test.skipIf(OLD_BASH)("a line that ignoredups leaves out still counts", async () => {
    const desk = new NotingDesk("bash");
    desk.write("second.sh", "#!/bin/sh\n[ -e ../once ] && exec ./gen.sh\ntouch ../once\nexit 1\n");
    await desk.type(["make", "./second.sh", "./second.sh", "make"], { after: "HISTCONTROL=ignoredups" });
    expect(desk.steps()).toEqual([["./second.sh"]]);
  });

  test.skipIf(OLD_BASH).each(["[[ $PWD ]] && ./gen.sh", "./gen.sh $'a\\tb'", "(./gen.sh)"])(
    "a line counts however bash words it: %s",
    async (line) => {
      const desk = new NotingDesk("bash");
      await desk.type(["make", line, "make"], { after: "HISTCONTROL=ignoreboth" });
      expect(desk.steps()).toEqual([[expect.stringContaining("./gen.sh")]]);
    },
  );

  test("a private line is not taken for another terminal's", async () => {
    const desk = new NotingDesk("bash");
    const lines = ["make", " echo ./other.sh >>../history", " ./gen.sh", "make"];
    await desk.type(lines, { after: `HISTCONTROL=ignoreboth; ${SHARED}` });
    expect([desk.sawFailure(), desk.steps()]).toEqual([true, []]);
  });

  test("a private line is not taken for the line before it", async () => {
    const desk = new NotingDesk("bash");
    await desk.type(["make", "./broken.sh && make", " ./gen.sh && make", "make"], { after: "HISTCONTROL=ignoreboth" });
    expect(desk.steps()).toEqual([]);
  });
});
