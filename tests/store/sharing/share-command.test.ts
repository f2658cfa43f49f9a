import { describe, expect, test } from "bun:test";
import { JOB, Repository } from "../../world.ts";
import { colleague, cure, FILE, linesOf, project } from "./team.ts";

test("--dry-run prints the very lines that share then writes, and sharing again changes nothing", () => {
  const repo = project();
  cure(repo);
  repo.teach();
  const preview = repo.ok("borg share --all --dry-run");
  expect(repo.exists(".borg")).toBe(false);
  expect(repo.ok("borg share --all")).toMatch(/^Shared 2 records(?=.*`\.\/tariffs\.sh`)(?=.*with a patch of 2 lines)/s);
  expect(repo.read(FILE)).toBe(preview);
  expect(repo.ok("borg share --all")).toBe("2 records are shared already.\n");
});

test.each([
  ["a temporary folder", "RATES=/tmp/rates-1/eur", "/tmp/rates-1/eur"],
  ["a folder beside the clone", "RATES=../rates", "../rates"],
])("a fix that needs %s is left out and named, and its note is shared", (_, setting, path) => {
  const repo = new Repository();
  repo.ok(`${JOB}; ${setting} ${JOB}`);
  expect(repo.sh(`borg share ${repo.scar().id}`)).toMatchObject({
    status: 1,
    out: expect.stringContaining(`it needs ${path}`),
  });
  expect(repo.exists(".borg")).toBe(false);
  expect(repo.ok("borg note last 'get the rates'; borg share --all")).toContain("works only here");
  expect(linesOf(repo)).toMatchObject([{ fixes: [], notes: ["get the rates"] }]);
});

test("`last` is also what has just been learned", () => {
  const repo = project();
  cure(repo);
  expect(repo.ok("borg share last")).toContain("./tariffs.sh");
  expect(repo.ok("borg unshare last")).toStartWith("Withdrawn");
});

test("a script that git ignores is left out", () => {
  const repo = project();
  repo.ok("cp tariffs.sh mine.sh; echo mine.sh >>.git/info/exclude");
  cure(repo, "./mine.sh");
  expect(repo.ok("borg share --all")).toContain("it runs mine.sh, which git ignores");
});

test("an ignored .borg is pointed out", () => {
  const repo = project();
  cure(repo);
  expect(repo.sh("echo .borg >>.gitignore; borg share --all").err).toContain("git ignores .borg/scars.jsonl");
});

describe("with no ID", () => {
  function twoScars() {
    const repo = project();
    cure(repo);
    cure(repo);
    repo.teach();
    return repo;
  }

  test("a terminal picks, sees the line and agrees", async () => {
    const repo = twoScars();
    const { status, shown } = await repo.terminal("borg share", [
      ["rates table", " \r"],
      ["Write this line", "y"],
    ]);
    expect([status, linesOf(repo).length]).toEqual([0, 1]);
    expect(shown).toContain(repo.read(FILE).trim());
    expect(repo.read(FILE)).toContain("tariffs.sh");
  });

  test.each([
    ["Ctrl-C", [["rates table", " \x03"]]],
    [
      "no",
      [
        ["rates table", " \r"],
        ["Write this line", "n"],
      ],
    ],
  ])("%s writes nothing", async (_, dialogue) => {
    const repo = twoScars();
    expect((await repo.terminal("borg share", dialogue)).shown).toContain("Nothing was shared.");
    expect(repo.exists(".borg")).toBe(false);
  });

  test("a script is refused", () => expect(twoScars().sh("borg share").status).toBe(2));
});

describe("--check", () => {
  const repo = project();
  repo.write("rates.example", "");
  repo.write("Makefile", "seed:\n\ttouch made\n");
  repo.commit();
  repo.teach();
  repo.commit();
  cure(repo);
  const { id } = repo.scars()[0];
  repo.ok(`borg edit ${id} --step 'make seed' --step 'cp rates.example .env'; borg share --all`);
  repo.commit();
  const bob = colleague(repo, "bob");

  test("passes in a fresh clone", () => expect(bob.ok("borg share --check")).toContain("2 shared records"));

  test.each([
    ["git rm -q tariffs.sh", "tariffs.sh is gone"],
    ["git rm -q state", "state is gone"],
    ["git rm -q rates.example", "rates.example is gone"],
    ["echo all: >Makefile", "`seed` in Makefile is gone"],
    [`echo '<<<<<<< HEAD' >>${FILE}`, "3: a marker of a merge conflict"],
  ])("fails after %s", (change, said) => {
    const { status, out } = bob.sh(`git reset -q --hard; ${change}; borg share --check 2>&1`);
    expect([status, out]).toEqual([1, expect.stringContaining(said)]);
  });
});
