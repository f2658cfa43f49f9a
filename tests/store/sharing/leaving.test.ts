import { describe, expect, test } from "bun:test";
import { wayOutOfLine } from "../../../src/store/sharing/confined.ts";
import { World } from "../../world.ts";
import { BUILD, colleague, cure, FILE, linesOf, NO_TABLE, project } from "./team.ts";

describe("a command line", () => {
  const world = new World();
  world.ok("mkdir -p api .venv/bin; ln -s .. out; ln -s /nowhere lost; ln -s api in; ln -s /bin/sh .venv/bin/python");
  const wayOut = (line) => wayOutOfLine(line, "api", { root: world.cwd, operandsToo: true });

  test.each([
    "cd ../.. && make",
    "(cd ..;cd ..;make)",
    "cd /tmp && make",
    "cd && make",
    'cd "$HOME/x" && make',
    "sudo sh -c 'cd /; make'",
    "cd ../out && make",
    "cd ../out/.. && make",
    "cd ../lost/x && make",
    "cd ../.git/hooks && touch x",
    "make -C /opt",
    "../out/seed.sh",
    "cp ../../secrets .env",
    "RATES=../../rates make",
    "make >../../log",
  ])("leaves the clone: %s", (line) => expect(wayOut(line)).toBeDefined());

  test.each([
    "cd .. && make",
    "cd ../in && make",
    "mkdir build && cd build && cmake ..",
    'cd "$(git rev-parse --show-toplevel)" && make',
    "../.venv/bin/python -m pip install .",
    "/usr/bin/make",
    "git diff main..HEAD",
    "go test ./...",
    "docker exec web sh -c 'cd /app && migrate'",
    "ln -s ../../hook .git/hooks/pre-commit",
  ])("stays inside: %s", (line) => expect(wayOut(line)).toBeUndefined());
});

describe("a shared line", () => {
  const repo = project();
  cure(repo);
  repo.ok("borg share --all; ln -s .. out");
  const [good] = linesOf(repo);
  const [fix] = good.fixes;
  const step = (fields) => ({ parts: [{ kind: "step", cmd: "touch ran", dir: ".", ...fields }] });
  const edit = (path, head = "") => ({
    parts: [{ kind: "edit", path, patch: `diff --git a/x b/x\n${head}`, gap: null }],
  });
  const bob = colleague(repo, "bob");
  bob.ok("ln -s .. out");

  test.each([
    ["a step's folder", step({ dir: "../.." })],
    ["an absolute folder", step({ dir: "/tmp" })],
    ["a linked folder", step({ dir: "out" })],
    ["a cd", step({ cmd: "cd /tmp && touch ran", dir: null })],
    ["a directory", { parts: [{ kind: "directory", dir: "apps/../.." }] }],
    ["a sourced file", { parts: [{ kind: "source", cmd: "source ../../env.sh" }] }],
    ["the retry's folder", { retry: { ...fix.retry, dir: "out" } }],
    ["an edit", edit("../x")],
    ["an edit through a link", edit("out/x")],
    ["a patch that makes a link", edit("x", "new file mode 120000\n")],
  ])("loses its fix and keeps its note, if it leaves by %s", (_, changed) => {
    bob.write(FILE, JSON.stringify({ ...good, notes: ["hello"], fixes: [{ ...fix, ...changed }] }));
    expect(bob.fails(BUILD)).toEndWith("was hit before; note: hello");
    expect(bob.sh("borg share --check")).toMatchObject({
      status: 1,
      err: expect.stringContaining(":1: its fix leads out"),
    });
  });

  test("is refused as an import too", () => {
    const line = JSON.stringify({ ...good, fixes: [{ ...fix, ...step({ dir: "../.." }) }] });
    expect(bob.sh("borg import -", line)).toMatchObject({ status: 1, err: expect.stringContaining("leads out") });
  });

  test("of an earlier release, whose step lost its folder, runs it at the root or not at all", () => {
    const released = (cmd) =>
      JSON.stringify({ v: 1, kind: "scar", error_line: NO_TABLE, fix_steps: [cmd], shape: "tally" });
    bob.write(FILE, released("cd ../.. && ./tariffs.sh"));
    expect(bob.fails(BUILD)).toContain("running `./tariffs.sh`");
    expect(bob.fails(`cd apps/till; ${BUILD}`)).toContain("running `cd ../.. && ./tariffs.sh`");
    bob.write(FILE, released("cd ../elsewhere && make"));
    expect(bob.fails(BUILD)).toBe("");
  });

  test("is not run through a link that only today's folder has", () => {
    bob.write(
      FILE,
      JSON.stringify({ ...good, fixes: [{ ...fix, ...step({ cmd: "cd way && touch ran", dir: null }) }] }),
    );
    bob.fails(`cd apps; ln -s ../.. way; ${BUILD}`);
    expect(bob.sh("borg fix --print")).toMatchObject({
      out: "",
      err: expect.stringContaining("outside the repository"),
    });
  });

  test("has only known fields, at every depth, in both directions", () => {
    repo.ok(
      `sed -i.old -E 's/"(kind|prefix|operands|tests)":/"host":"canary",&/g' ../store/memory/*.jsonl; rm ${FILE}`,
    );
    expect(repo.ok("borg share --all --dry-run; borg export")).toMatch(/^(?![\s\S]*canary).*tariffs/);
    bob.ok("borg import -", JSON.stringify(good).replaceAll('"kind":', '"host":"canary","kind":'));
    expect(bob.stored()).toMatch(/^(?![\s\S]*canary)[\s\S]*tariffs/);
  });

  test("names the field that is wrong", () => {
    const line = JSON.stringify({ ...good, fixes: [{ ...fix, ...step({ cmd: 7 }) }] });
    expect(bob.sh("borg import -", line).err).toContain('"fixes.0.parts.0.cmd" must be a string');
  });
});
