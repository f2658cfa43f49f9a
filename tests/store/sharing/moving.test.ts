import { expect, test } from "bun:test";
import { JOB, Repository } from "../../world.ts";
import { colleague } from "./team.ts";

/** Two repositories with the same error and different fixes, and the export of both. */
function oldLaptop() {
  const shop = new Repository();
  shop.teach();
  shop.ok("borg note last 'from the bank'");
  shop.ok("mkdir ../till; cp job.sh state ../till; cd ../till; git init -q; git add -A; git commit -qm till");
  shop.ok(`cd ../till; git remote add origin https://example.com/acme/till.git; ${JOB}; ${JOB} --seed`);
  shop.ok("cd; borg export --all >all.jsonl");
  return shop;
}

function cloneOnNewLaptop(shop, name, from) {
  const clone = colleague(shop, name, from);
  clone.env.BORG_HOME = `${shop.root}/laptop`;
  return clone;
}

test.each(["before", "after"])("each record reaches its own repository, cloned %s the import", (when) => {
  const shop = oldLaptop();
  const [one, two] = [cloneOnNewLaptop(shop, "one", "."), cloneOnNewLaptop(shop, "two", "../till")];
  if (when === "before") for (const clone of [one, two]) clone.fails();
  expect(two.ok("borg import ~/all.jsonl")).toBe("Imported 2 records of 2 repositories.\n");
  expect(one.ok("borg import ~/all.jsonl")).toContain("2 already known");
  expect([one.scar(), two.scar()]).toMatchObject([{ fix_edits: ["state"] }, { fix_cmd: "./job.sh --seed" }]);
});

test("a shallow clone is known by its remote, which the export does not spell out", () => {
  const shop = oldLaptop();
  const clone = cloneOnNewLaptop(shop, "one", `--depth 1 file://${shop.root}/till`);
  clone.ok("git remote set-url origin git@example.com:acme/till; cd; borg import all.jsonl");
  expect(clone.fails()).toContain("--seed");
  expect(clone.read("../home/all.jsonl")).not.toContain("example.com");
});

test("a fix is the user's own again once it has worked, with its note and its count", () => {
  const clone = cloneOnNewLaptop(oldLaptop(), "one", ".");
  clone.ok("cd; borg import all.jsonl");
  expect(clone.fails()).toContain("(shared)");
  expect(clone.sh("borg fix --yes").status).toBe(1);
  clone.teach();
  expect(clone.scar()).toMatchObject({ origin: "own", successes: 2, note: "from the bank" });
  clone.ok(`${JOB}; borg fix --yes`);
});

test("a repository with patterns of its own keeps its keys and gains the records", () => {
  const shop = oldLaptop();
  const clone = cloneOnNewLaptop(shop, "one", ".");
  clone.write(".borg/config.jsonc", '{"errorPatterns": ["^ABORT"]}');
  clone.teach("no taxes in the table");
  clone.ok("cd; borg import all.jsonl");
  expect(clone.fails()).toContain("no taxes");
  expect(clone.scars()).toHaveLength(2);
});

test("a repository's ID cannot name a file outside the store", () => {
  const repo = new Repository();
  const line = JSON.stringify({ v: 2, kind: "repository", repo: "../../escape", aliases: [] });
  expect(repo.sh("borg import -", line)).toMatchObject({
    status: 1,
    err: expect.stringContaining('"repo" is damaged'),
  });
});

test("a repository that borg last saw before its first commit is known by that commit", () => {
  const shop = new Repository();
  shop.ok(
    `mkdir ../new; cp job.sh state ../new; cd ../new; git init -q; ${JOB}; ${JOB} --seed; git add -A; git commit -qm new`,
  );
  shop.ok("borg export --all >~/all.jsonl");
  const clone = cloneOnNewLaptop(shop, "one", "../new");
  expect(clone.fails(`borg import ~/all.jsonl; ${JOB}`)).toContain("--seed");
});
