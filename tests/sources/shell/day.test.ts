import { afterEach, describe, expect, test } from "bun:test";
import { clearDesks, Desk, INSTALLED, SHELLS } from "./desk.ts";

afterEach(clearDesks);

const DEPOT = '#!/bin/sh\n[ -n "$DEPOT" ] || { echo "error: no depot is chosen" >&2; exit 3; }\n';

describe.each(INSTALLED)("%s", (shell) => {
  const { status } = SHELLS[shell];

  test("a commit hook's failure is learned", async () => {
    const desk = new Desk(shell);
    desk.write(".git/hooks/pre-commit", "#!/bin/sh\ncat ../generated.h\n");
    const commit = "git add . && git commit -q --allow-empty -m work";
    const shown = await desk.type([commit, "sh gen.sh", commit, "rm ../generated.h", commit]);
    expect(shown).toMatch(/was hit before.*gen\.sh/);
  });

  test("a folder may be named like a subcommand that only looks", async () => {
    const desk = new Desk(shell);
    desk.write("Makefile", "all:\n\t@: >logs/today\n");
    await desk.type(["make", "mkdir logs", "make"]);
    expect(desk.steps()).toEqual([["mkdir logs"]]);
  });

  test("a step counts anywhere in a Jujutsu workspace", async () => {
    const desk = new Desk(shell);
    desk.ok("rm -r .git; mkdir -p .jj/repo api");
    await desk.type(["make", "cd api", "touch ../../generated.h", "cd ..", "make"]);
    expect(desk.steps()).toEqual([[expect.stringContaining("touch ../../generated.h")]]);
  });

  test("a program that is not found gets the shell's message and handler, and then a hint", async () => {
    const desk = new Desk(shell);
    desk.write("tool", "#!/bin/sh\n");
    desk.write("../bin/get-tool", "#!/bin/sh\ncp tool ../bin/shoptool\n");
    const after = {
      bash: 'command_not_found_handle() { echo "handled-$1"; return 127; }',
      zsh: 'command_not_found_handler() { echo "handled-$1"; return 127; }',
      fish: "function fish_command_not_found; echo handled-$argv[1]; end",
    }[shell];
    const lines = [
      "shoptool",
      "get-tool shoptool",
      "shoptool",
      "rm ../bin/shoptool; hash -r",
      "shoptool",
      `echo was-${status}`,
    ];
    const shown = await desk.type(
      lines.map((line) => (shell === "fish" ? line.replace("; hash -r", "") : line)),
      { after },
    );
    expect(shown.match(/handled-shoptool/g)).toHaveLength(2);
    expect(shown).toMatch(/shoptool: command not found" was hit before.*get-tool shoptool.*was-127/s);
  });

  test.each([
    [["./gen.sh", "chmod +x gen.sh", "./gen.sh", "chmod -x gen.sh", "./gen.sh"], "chmod +x gen.sh"],
    [["shoptool2 sync", "shoptool sync", "shoptool2 sync"], "`shoptool sync`"],
    [["true && python2.1 gen.sh", "sh gen.sh", "python2.1 gen.sh"], "`sh gen.sh`"],
  ])("what did not start is learned from %j", async (lines, fix) => {
    const desk = new Desk(shell);
    desk.write("../bin/shoptool", "#!/bin/sh\n");
    desk.ok("chmod -x gen.sh; git commit -qam mode");
    expect((await desk.type(lines)).split("was hit before")[1]).toContain(fix);
  });

  test("other work after a program that is not found is no fix", async () => {
    expect(await new Desk(shell).type(["shoptool sync", "mkdir sync", "shoptool sync"])).not.toContain("was hit");
  });

  test("status 127 from within a program is an error that was not seen", async () => {
    const desk = new Desk(shell);
    desk.write("../bin/depotctl", "#!/bin/sh\nshoptool\n");
    expect(await desk.type(["make", "depotctl", "borg note last wrong"])).toContain("`depotctl` was not observed");
  });

  test("an alias of a client's work is observed", async () => {
    const desk = new Desk(shell);
    desk.write(".git/hooks/pre-commit", "#!/bin/sh\ncat ../generated.h\n");
    await desk.type(["gc -m work"], { after: "alias gc='git commit --allow-empty'" });
    expect(desk.sawFailure()).toBe(true);
  });

  test("a script that cannot be started is reported by the shell alone, and is a failure", async () => {
    const desk = new Desk(shell);
    desk.write("crlf.sh", "#!/bin/sh\r\n");
    desk.write("../bin/phpunit", "#!/gone/python\n");
    desk.ok("chmod -x gen.sh");
    const shown = await desk.type(["./gen.sh", "./crlf.sh", "phpunit", " ./unlisted"]);
    expect(shown).not.toContain("borg:");
    for (const error of ["gen.sh: Permission denied", "sh^M: bad interpreter", "python: bad interpreter"])
      expect(desk.stored()).toContain(error);
    expect(desk.stored()).not.toContain("unlisted");
  });

  test("`watch` is offered once ever, and works from the next line, until `unwatch`", async () => {
    const desk = new Desk(shell);
    desk.write("../bin/depotctl", DEPOT);
    const [sync, looks] = ["depotctl sync", ["grep -q x gen.sh", "grep -q x gen.sh", "sh -c false", "sh -c false"]];
    const first = await desk.type([...looks, sync, "echo second''-time", sync, sync]);
    expect(first.match(/second-time|borg watch \w+/g)).toEqual(["second-time", "borg watch depotctl"]);
    const lines = [sync, sync, "borg watch depotctl", sync, `DEPOT=north ${sync}`, sync, "borg unwatch depotctl", sync];
    expect((await desk.type(lines)).match(/has failed twice|was hit before/g)).toEqual(["was hit before"]);
  });

  test("`note last` refuses when the last error was not seen", async () => {
    const desk = new Desk(shell);
    desk.write("../bin/depotctl", DEPOT);
    const lines = [
      "make",
      "depotctl sync",
      "ls",
      "borg note last wrong",
      "borg note last wrong",
      "make",
      "grep -q x gen.sh",
    ];
    const shown = await desk.type([...lines, "borg note last right"]);
    expect(shown.match(/`depotctl` was not observed/g)).toHaveLength(2);
    expect(desk.json("borg list --json").map(({ note }) => note)).toEqual(["right"]);
  });
});
