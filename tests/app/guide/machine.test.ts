import { expect, test } from "bun:test";
import { Reporter } from "../../learning/reporter.ts";
import { Shop } from "./newcomer.ts";

/** Teaches in one repository. `there` runs a script in another. */
function taught(failing, error, cure, prepare = () => {}) {
  const agent = new Reporter();
  const { repo } = agent;
  repo.write("../bin/snake3", "#!/bin/sh\n");
  prepare(repo);
  agent.fails(failing, error);
  agent.passes(cure);
  repo.ok("git init -q ../other && git -C ../other commit -q --allow-empty -m other");
  return { repo, there: (script = "borg guide; borg brief") => repo.ok(`cd ../other; ${script}`) };
}

const SNAKE = ["snake ledger.py", "./tools/ledger.sh: line 1: snake: command not found", "snake3 ledger.py"];

test("a missing program is known everywhere, without its repository's words, while it is missing", () => {
  const { repo, there } = taught(...SNAKE);
  repo.ok(`borg note ${repo.scar().id} ask the ledger team`);
  expect(there("borg guide")).toBe("## On this machine\n- `snake3`, not `snake`\n");
  expect(there("borg guide --json; borg brief --json; cat $BORG_HOME/machine/*")).not.toMatch(/ledger|shop/);
  repo.write("../bin/snake", "#!/bin/sh\n");
  expect(there() + repo.ok("borg guide; borg brief")).toBe("");
});

test("it is not said once its replacement is gone, or its scar forgotten", () => {
  const { repo, there } = taught(...SNAKE);
  expect(there("mv ../bin/snake3 ../away; borg brief; mv ../away ../bin/snake3")).toBe("");
  expect(there()).toContain("snake3");
  repo.ok(`borg forget ${repo.scar().id}`);
  expect(there()).toBe("");
});

test("a launcher that is missing is left out", () => {
  const { there } = taught("within 60 ./sync.sh", "zsh: command not found: within", "./sync.sh");
  expect(there("borg brief")).toBe("Known here:\n- Do without `within`: it is not installed\n");
});

test.each([
  ["was not true of this machine", SNAKE, (repo) => repo.write("../bin/snake", "#!/bin/sh\n")],
  ["is the project's own way", ["snake a.py", "bash: snake: command not found", "bin/test a.py"], undefined],
])("what %s stays in its repository", (_, episode, prepare) => {
  const { repo, there } = taught(...episode, prepare);
  expect(repo.ok("borg brief")).toContain("not `snake`");
  expect(there("rm -f ../bin/snake; borg guide; borg brief")).toBe("");
});

test("quoting is advised while the shell is zsh", () => {
  const { there } = taught(
    "grep -r rate --include=*.ledger .",
    "(eval):1: no matches found: --include=*.ledger",
    "grep -r rate --include='*.ledger' .",
    (repo) => Object.assign(repo.env, { SHELL: "/bin/zsh" }),
  );
  expect(there()).toContain("for zsh");
  expect(there("borg guide --json")).not.toContain("ledger");
  expect(there("SHELL=/bin/bash borg brief")).toBe("");
});

test("a colleague's fact is said only where it is true", () => {
  const { repo } = taught(...SNAKE);
  repo.ok(`borg share ${repo.scar().id}`);
  const clone = Shop.prototype.clone.call(repo);
  expect(repo.ok(`${clone} borg guide`)).toContain("`snake3`, not `snake` (shared, unverified)");
  repo.write("../bin/snake", "#!/bin/sh\n");
  expect(repo.ok(`${clone} borg guide`)).toBe("");
});
