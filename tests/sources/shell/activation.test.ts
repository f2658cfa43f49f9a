import { afterEach, describe, expect, test } from "bun:test";
import { clearDesks, Desk, INSTALLED } from "./desk.ts";

afterEach(clearDesks);

const MAKEFILE =
  "all:\n\t@shoptool\nboth: all rates\nrates:\n\t@test -n \"$$RATES\" || { echo 'error: no table' >&2; exit 1; }\n";

/** A desk whose `make` needs a virtualenv's tool, and whose `make rates` needs a variable. */
function withVirtualenv(shell) {
  const desk = new Desk(shell);
  desk.write("Makefile", MAKEFILE);
  desk.write(".venv/bin/shoptool", "#!/bin/sh\n");
  const bin = `${desk.cwd}/.venv/bin`;
  desk.write(
    ".venv/bin/activate",
    shell === "fish" ? `set -gx PATH ${bin} $PATH; true\n` : `export PATH=${bin}:$PATH\n`,
  );
  desk.write(".env", "RATES=daily\n");
  desk.write("api/.keep", "");
  return desk;
}

/** The hint that a new shell gets, after another has typed these lines. */
async function hintAfter(desk, lines, options) {
  await desk.type(lines, options);
  return (await desk.type([lines[0]])).match(/was hit before.*/)?.[0];
}

describe.each(INSTALLED)("%s", (shell) => {
  test.each([
    [["make", "source .venv/bin/activate", "make"], "source .venv/bin/activate"],
    [["make", "source .venv/bin/activate && make"], "source .venv/bin/activate"],
    [["make", "source .venv/bin/activate # for the tool", "make"], "`source .venv/bin/activate`"],
  ])("%j names the activation", async (lines, step) => {
    const before = shell === "zsh" ? "setopt interactive_comments" : "";
    const hint = await hintAfter(withVirtualenv(shell), lines, { before });
    expect(hint).toContain(step);
    expect(hint).not.toContain("PATH");
  });

  test("an activation is not advised to a shell that has it", async () => {
    const desk = withVirtualenv(shell);
    await desk.type(["make", "source .venv/bin/activate", "make"]);
    const shown = await desk.type(["source .venv/bin/activate", "rm .venv/bin/shoptool", "make"]);
    expect([shown.includes("Error 127"), shown.includes("was hit before")]).toEqual([true, false]);
  });

  test("a file that sets the variable which the error names is told from other steps", async () => {
    const desk = withVirtualenv(shell);
    desk.write("Makefile", `all:\n\t@test -n "$$PGPORT" || { echo "KeyError: 'PGPORT'" >&2; exit 1; }\n`);
    desk.write("local.sh", "export PGPORT=5433\n");
    const hint = await hintAfter(desk, ["make", "mkdir ../a", "source local.sh", "make"]);
    expect(hint).toContain("it passed after running `source local.sh`.");
  });

  test("a version manager's function is named", async () => {
    const body = "source .venv/bin/activate";
    const before = shell === "fish" ? `function nvm; ${body}; end` : `nvm() { ${body}; }`;
    expect(await hintAfter(withVirtualenv(shell), ["make", "nvm use 20", "make"], { before })).toContain("nvm use 20");
  });

  test("a variable that was exported beside it is named too", async () => {
    const desk = withVirtualenv(shell);
    desk.write(
      "Makefile",
      "all:\n\t@shoptool 2>&- && test -n \"$$RATES\" || { echo 'error: no table' >&2; exit 1; }\n",
    );
    const hint = await hintAfter(desk, ["make", "source .venv/bin/activate", "export RATES=daily", "make"]);
    expect(hint).toContain("source .venv/bin/activate");
    expect(hint).toContain("RATES=daily");
  });

  test("an activation in another terminal is no step", async () => {
    const desk = withVirtualenv(shell);
    desk.fails("borg run -- make rates");
    desk.env.BORG_SESSION_ID = "second";
    await desk.type(["source .venv/bin/activate", "sh -e /dev/null"]);
    desk.ok("BORG_SESSION_ID=first RATES=daily borg run -- make rates");
    expect(desk.steps().flat()).not.toContain("source .venv/bin/activate");
    expect(desk.stored()).toContain("source .venv/bin/activate");
  });

  test
    .skipIf(shell === "fish")
    .each(["set -a; . ./.env; set +a", "export $(cat .env)", 'eval "$(sed "s/^/export /" .env)"'])(
    "%s is named whole",
    async (line) => {
      const hint = await hintAfter(withVirtualenv(shell), ["make rates", line, "make rates"]);
      expect(hint).toContain(`\`${line}\``);
      expect(hint).not.toContain("daily");
    },
  );
});
