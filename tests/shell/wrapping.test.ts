import { afterEach, describe, expect, test } from "bun:test";
import { renameSync } from "node:fs";
import { clearDesks, Desk, INSTALLED, MISSING, OLD_BASH, SHELLS } from "./desk.ts";

afterEach(clearDesks);

const TOOL = "#!/bin/sh\necho 'Error: the tool is unwell' >&2\nexit 4\n";

describe.each(INSTALLED)("%s", (shell) => {
  const { status, load } = SHELLS[shell];
  const fish = shell === "fish";

  test("a runner keeps its arguments and its status, however often the set-up is loaded", async () => {
    const desk = new Desk(shell);
    const shown = await desk.type([load, "make say 'WORD=a  \\*'", "make", `echo was-${status}`], { after: load });
    expect(shown).toContain("said-a *");
    expect(shown).toContain("was-2");
    expect(desk.stored().match(/"outcome":"fail"/g)).toHaveLength(1);
  });

  test.each(["before", "after"])("an alias defined %s still applies, and is observed", async (when) => {
    const desk = new Desk(shell);
    expect(await desk.type(["make say", "make"], { [when]: "alias make='make WORD=so'" })).toContain("said-so");
    expect(desk.sawFailure()).toBe(true);
  });

  test.each(["before", "after"])("a function defined %s wins", async (when) => {
    const own = fish ? "function make; echo own-$argv; end" : 'make() { echo "own-$1"; }';
    expect(await new Desk(shell).type([load, "make up"], { [when]: own })).toContain("own-up");
  });

  test("a program is wrapped only while it is installed", async () => {
    const desk = new Desk(shell);
    desk.settings({ wrap: ["shoptool"] });
    desk.write("../venv/shoptool", TOOL);
    const probe = fish ? "type -q shoptool" : "command -v shoptool";
    const [enter, leave] = fish ? ["set -p PATH ../venv", "set -e PATH[1]"] : ["PATH=../venv:$PATH", "PATH=${PATH#*:}"];
    const ask = `${probe}; echo known-${status}`;
    const shown = await desk.type([ask, enter, "shoptool", leave, ask, "make", "shoptool", `echo was-${status}`]);
    expect(shown.match(/(?:known|was)-\d+/g)).toEqual(["known-1", "known-1", "was-127"]);
    expect(desk.stored()).toContain("the tool is unwell");
    expect(desk.sawFailure()).toBe(false);
  });

  test("a program that is installed later is wrapped", async () => {
    const desk = new Desk(shell);
    desk.settings({ wrap: ["shoptool"] });
    desk.write("tool", TOOL);
    await desk.type(["cp tool ../bin/shoptool", "shoptool"]);
    expect(desk.stored()).toContain("the tool is unwell");
  });

  test("runners work as before once borg is removed", async () => {
    const shown = await new Desk(shell).type(["rm ../bin/borg", "make", `echo was-${status}`]);
    expect(shown).toContain(`generated.h: ${MISSING}`);
    expect(shown).toContain("was-2");
    expect(shown).not.toMatch(/borg: |not found|Unknown command/);
  });

  test("a runner can go to the background", async () => {
    const desk = new Desk(shell);
    desk.write("slow.mk", "all:\n\t@cat ../pipe\n");
    desk.ok("mkfifo ../pipe");
    expect(await desk.type(["make -f slow.mk &", "echo late-$PWD >../pipe", "wait", "make"])).toContain("late-/");
    expect(desk.sawFailure()).toBe(true);
  });

  test("Ctrl-C in a runner cancels the rest of the line", async () => {
    const desk = new Desk(shell);
    desk.settings({ wrap: ["shoptool", "make"] });
    desk.write("../bin/shoptool", "#!/bin/sh\necho waiting\nexec sleep 20\n");
    await desk.type(["shoptool; touch ../went-on", ["waiting", "\x03"], "make"]);
    expect([desk.exists("../went-on"), desk.sawFailure()]).toEqual([false, true]);
  });

  test("a runner in a pipeline reads its input, and its output flows while it runs", async () => {
    const desk = new Desk(shell);
    desk.write("piped", "all:\n\t@echo waiting; read word </dev/tty; echo got-$$word\n");
    const shown = await desk.type(["cat piped | make -f - | cat", ["waiting", "it\n"]]);
    expect(shown).toMatch(/got-it/);
    expect(shown).not.toContain("__borg");
  });

  test("under another name, the borg on the PATH is left alone", async () => {
    const desk = new Desk(shell);
    renameSync(`${desk.bin}/borg`, `${desk.bin}/borg-scars`);
    desk.write("../bin/borg", "#!/bin/sh\necho backup-$1-$BORG_NOTED.\n");
    desk.shell = { ...desk.shell, load: load.replace("borg", "borg-scars") };
    const shown = await desk.type(["make", "./gen.sh", "borg run", "borg-scars run -- make"]);
    expect(shown.match(/backup-.*\./g)).toEqual(["backup-run-."]);
    expect(shown).toContain("↳ borg-scars learned");
  });

  test("a script that loads the set-up is wrapped and says nothing more", () => {
    const desk = new Desk(shell);
    desk.write("script", `${fish ? "" : "set -eu\n"}${load}\nmake say WORD=so\nmake -s 2>/dev/null\n`);
    expect(desk.sh(`${shell} script`)).toMatchObject({ status: 2, out: "said-so\n", err: "" });
  });
});

describe("other hooks", () => {
  const report = 'echo "hook-$?-${PIPESTATUS[*]}"';

  test.skipIf(OLD_BASH).each([
    ["before", `PROMPT_COMMAND='${report}'`],
    ["after", `PROMPT_COMMAND='${report}'`],
    ["before", `PROMPT_COMMAND=(: '${report}')`],
    ["after", `PROMPT_COMMAND='${report};'$PROMPT_COMMAND`],
    ["after", `trap '[[ 1 ]]' DEBUG; PROMPT_COMMAND='${report}'`],
  ])("bash, %s: %s", async (when, line) => {
    const desk = new Desk("bash");
    const lines = ["make", "./broken.sh", "true | ./broken.sh", 'echo "kept-$?-${PIPESTATUS[*]}"', "./gen.sh", "make"];
    const shown = await desk.type([...lines, ": word", 'echo "last-$_"'], { [when]: `set -u; ${line}` });
    for (const seen of ["hook-3-0 3", "kept-3-0 3", "last-word"]) expect(shown).toContain(seen);
    expect(shown).not.toContain("bash:");
    expect(desk.steps()).toEqual([["./gen.sh"]]);
  });

  test("a hook that is put in front later sees the status, and hides none", async () => {
    const desk = new Desk("bash");
    const after = `PROMPT_COMMAND='echo hook-$?;'$PROMPT_COMMAND`;
    const shown = await desk.type(["make", "./broken.sh", "./gen.sh", "make"], { before: "PROMPT_COMMAND=:", after });
    expect(shown).toContain("hook-3");
    expect(desk.steps()).toEqual([["./gen.sh"]]);
  });

  test("a DEBUG trap still sees the user's command first after a prompt", async () => {
    const after = `trap '[[ $armed ]] && echo "first-$BASH_COMMAND"; armed=' DEBUG; PROMPT_COMMAND='armed=1'`;
    expect(await new Desk("bash").type(["true", "ls -d ."], { after })).toContain("first-ls -d .");
  });

  test.each(["before", "after"])("hooks in the manner of bash-preexec, loaded %s", async (when) => {
    const desk = new Desk("bash");
    const hooks = `bash_preexec_imported=defined
      again() { return $1; }
      precmd() { local was=$? each; for each in "\${precmd_functions[@]}"; do again $was; $each; done; armed=1; }
      preexec() { [[ -t 1 && $armed ]] || return 0; armed=; echo "first-$BASH_COMMAND"; }
      trap preexec DEBUG; PROMPT_COMMAND="$PROMPT_COMMAND"$'\\n'precmd`;
    const shown = await desk.type(["make", "./broken.sh", "./gen.sh", "make"], { [when]: hooks });
    expect(shown.match(/(?<=first-)\S+/g)).toEqual(["make", "./broken.sh", "./gen.sh", "make", "exit"]);
    expect(desk.steps()).toEqual([["./gen.sh"]]);
  });

  test("an ERR trap fires once for a failed runner", async () => {
    const shown = await new Desk("bash").type(["make", "true"], { after: "trap 'echo trapped' ERR" });
    expect(shown.match(/trapped/g)).toHaveLength(1);
  });

  test.if(INSTALLED.includes("zsh"))("zsh's hooks and options", async () => {
    const desk = new Desk("zsh");
    const before = "setopt no_unset ksh_arrays sh_word_split warn_create_global; precmd() { echo hook-$?; }";
    const shown = await desk.type(["make", "./broken.sh", "./gen.sh", "make"], { before });
    expect(shown.match(/hook-\d/g)).toEqual(["hook-0", "hook-2", "hook-3", "hook-0", "hook-0"]);
    expect(shown).not.toContain("__borg");
    expect(desk.steps()).toEqual([["./gen.sh"]]);
  });

  test.if(INSTALLED.includes("fish"))("fish's hooks", async () => {
    const after = "function report --on-event fish_postexec; echo hook-$pipestatus[-1]; end";
    const shown = await new Desk("fish").type(["make", "true | ./broken.sh", "echo kept-$status"], { after });
    expect(shown.match(/(?:hook|kept)-\d/g)?.slice(0, 3)).toEqual(["hook-2", "hook-3", "kept-3"]);
  });
});
