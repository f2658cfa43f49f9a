import { afterEach, describe, expect, test } from "bun:test";
import { renameSync } from "node:fs";
import { clearDesks, Desk, INSTALLED, MISSING, OLD_BASH, SHELLS } from "./desk.ts";

afterEach(clearDesks);

const TOOL = "#!/bin/sh\necho 'Error: the tool is unwell' >&2\nexit 4\n";
/** Counts the SIGTERMs that come while it shuts down. */
const SERVER = `#!/bin/sh
trap 'count=$((count + 1))' TERM
sleep 0.1; touch ../up
for i in $(seq 100); do [ "$count" ] || sleep 0.05; done
sleep 0.6
echo "$count" >../down
`;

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

  test("a program that is not installed is not made to seem so", async () => {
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

  test("a function can put a runner in the background", async () => {
    const desk = new Desk(shell);
    desk.write("slow.mk", "all:\n\t@cat ../pipe\n");
    desk.ok("mkfifo ../pipe");
    const after = fish ? "function dev; make -f slow.mk &; end" : "dev() { make -f slow.mk & }";
    expect(await desk.type(["dev", "echo late-$PWD >../pipe", "wait", "make"], { after })).toContain("late-/");
    expect(desk.sawFailure()).toBe(true);
  });

  test.skipIf(fish).each([
    ["$!", "libc"],
    ["%1", "libc"],
    ["$!", "portable"],
  ])("kill %s reaches a runner in the background once, with %s", async (target, runner) => {
    const desk = new Desk(shell);
    desk.env.BORG_RUNNER = runner;
    desk.settings({ wrap: ["shoptool"] });
    desk.write("../bin/shoptool", SERVER);
    const until = (file) => `until [ -e ../${file} ]; do sleep 0.05; done`;
    await desk.type(["shoptool &", until("up"), `kill ${target}`, until("down"), "wait"]);
    expect(desk.read("../down")).toBe("1\n");
  });

  test.skipIf(fish)("a subshell goes on after a runner", async () => {
    const shown = await new Desk(shell).type(["(make; echo was-$?) & wait", 'echo "$(make say WORD=so; echo on-$?)"']);
    expect(shown).toMatch(/was-2.*said-so\s+on-0/s);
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

  test.if(process.platform === "linux" && !(OLD_BASH && shell === "bash"))("a prompt starts no process", async () => {
    // Every child that a shell has waited for adds to its count of their page faults.
    const probe = fish ? "read line </proc/$fish_pid/stat; echo $line" : "read -r line </proc/$$/stat; echo $line";
    const shown = await new Desk(shell).type(["true", probe, "true", "false", "cd .git", "", "true && true", probe]);
    const [first, second] = [...shown.matchAll(/\) [A-Z] (?:\S+ ){7}(\d+)/g)].map(([, faults]) => Number(faults));
    expect(first).toBeGreaterThan(0);
    expect(second).toBe(first);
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
