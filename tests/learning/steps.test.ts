import { describe, expect, test } from "bun:test";
import { JOB } from "../world.ts";
import { Gated } from "./gated.ts";
import { Reporter } from "./reporter.ts";

/** The advice for an error that went after these lines, in each of some episodes. */
function after(lines, { error = "Error: the cache is stale", episodes = 1 } = {}) {
  const agent = new Reporter();
  agent.repo.write("build/old.o", "");
  for (let turn = 0; turn < episodes; turn++) {
    agent.anew().fails("./job.sh", error);
    for (const line of [lines].flat()) agent.passes(line);
    agent.passes("./job.sh");
  }
  return agent.anew().fails("./job.sh", error);
}

describe("a step is whole", () => {
  test.each([
    [
      'cd "$(git rev-parse --show-toplevel)/build" && touch x',
      '(cd "$(git rev-parse --show-toplevel)/build" && touch x)',
    ],
    ["OUT=build; touch $OUT/x", "OUT=build && touch $OUT/x"],
    ["export OUT=build; touch $OUT/x", "OUT=build && OUT=build touch $OUT/x"],
    ["OUT=build; cd $OUT && touch x", "cd build && touch x"],
    ["source env.sh", "source env.sh"],
  ])("`%s`", (line, step) => expect(after(line)).toBe(`it passed after running \`${step}\`.`));

  test.each([
    "touch $OUT/x",
    "cd $OUT && touch x",
    "cd gone && touch x",
    "pushd build; popd; touch x",
    "echo vacuum | psql shop",
    "cat dump.sql | (head -1; psql shop)",
    "test -d gone && touch x || true",
    "[ -d gone ] && touch x; true",
  ])("or is not advised: `%s`", (line) => expect(after(line)).toBe(""));

  test("and two are pasted one after the other from where the reader stands", () => {
    const repo = new Gated();
    repo.episode(["./a.sh", "./cure.sh"]);
    expect(repo.fails("mkdir sub; cd sub; borg run -c 'cd ..; ./job.sh'")).toEndWith("`cd .. && ./a.sh`, `./cure.sh`.");
  });
});

describe("a step that destroys", () => {
  test.each(["rm -rf build", "git reset --hard", "kubectl delete namespace shop", "npm publish", "pkill node"])(
    "is not advised however often it came first: `%s`",
    (line) => expect(after(line, { episodes: 2 })).toBe(""),
  );

  test("unless the error points to it", () =>
    expect(after("rm -rf build", { error: "Error: build/old.o is stale" })).toContain("`rm -rf build`"));

  test("and a process ID never is", () =>
    expect(after("kill 4242", { error: "Error: address already in use" })).toBe(""));
});

test("a step in another terminal, beside other changes, needs the error to point to it", () => {
  const repo = new Gated();
  const typed = (step) => `BORG_SESSION_ID=other script -qec 'borg run ${step}' /dev/null </dev/null`;
  for (const _ of [1, 2]) repo.ok(`${JOB}; ${typed("./a.sh")}; borg run ./cure.sh; ${JOB}; rm ../ready`);
  expect(repo.advice()).toBe("it passed after running `./cure.sh`.");
  expect(repo.shown()).toContain("another terminal");
});

test("two spellings of an install are one step", () => {
  const agent = new Reporter();
  const missing = (name) => `Error: Cannot find module '${name}'`;
  for (const [name, step] of [
    ["figs", "pnpm install"],
    ["dates", "pnpm i"],
  ]) {
    agent.fails("node app.js", missing(name));
    agent.passes(`${step} && node app.js`);
  }
  expect(agent.anew().fails("node app.js", missing("plums"))).toContain(
    "is like 2 errors that went away after running `pnpm i`",
  );
});

test("a formatter is given today's files", () => {
  const agent = new Reporter();
  const error = (file) => `${file}:1:1: error: File is not formatted\nRun prettier --write to fix.`;
  for (const file of ["a.ts", "b.ts"]) agent.repo.write(file, "");
  agent.fails("npm run lint", error("a.ts"));
  agent.passes("npx prettier --write a.ts && npm run lint");
  expect(agent.anew().fails("npm run lint", error("b.ts"))).toContain("`npx prettier --write b.ts`");
});

describe("what held only then and there is no part", () => {
  test.each([
    ["a throwaway home", "mkdir ../job; HOME=$PWD/../job"],
    ["a temporary folder that is gone", "mkdir /tmp/cache-$$; CACHE=/tmp/cache-$$"],
  ])("%s", (_, setting) => {
    const repo = new Gated();
    repo.ok(`${JOB}; borg run ./cure.sh; ${setting} ${JOB}; rm ../ready; rm -rf /tmp/cache-$$`);
    expect(repo.advice()).toBe("it passed after running `./cure.sh`.");
  });
});

test("an everyday word is no evidence", () => {
  const repo = new Gated("Error: DEPOT_URL is not set");
  repo.episode(["./cure.sh", "./a.sh set colour"]);
  expect(repo.advice()).toContain("./cure.sh");
});

describe("a pass is no flake if anything changed", () => {
  test.each([
    ["a terminal's variable", "EDITOR=ed", "EDITOR=ed"],
    ["a line that looks like a comment", "echo '# pragma' >>a.py;", "a.py"],
    ["prose", "echo words >NOTES.md;", "NOTES.md"],
    ["a variable that only starts like a dodge", "SKIPPER_URL=here", "SKIPPER_URL=here"],
  ])("%s", (_, change, advice) => {
    const repo = new Gated();
    for (const _ of [1, 2])
      repo.ok(`${JOB}; touch ../ready; ${change} ${JOB}; rm ../ready; git checkout -q .; git clean -qf`);
    expect(repo.advice()).toContain(advice);
  });
});
