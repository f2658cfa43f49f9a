import { expect, test } from "bun:test";
import { Reporter } from "./reporter.ts";

/** The advice for `again`, once `failed` has passed after these lines. */
function advised(failed, output, lines, { again = failed, outputAgain = output, episodes = 1 } = {}) {
  const agent = new Reporter();
  for (let turn = 0; turn < episodes; turn++) {
    agent.anew().fails(failed, output);
    for (const line of lines) agent.passes(line);
    agent.passes(failed);
  }
  return agent.anew().fails(again, outputAgain);
}

const NOISE = ["./a.sh", "./b.sh", "./c.sh"];

test("an error beside the likeliest is taught only what it points to", () => {
  const both = "Error: the ledger is closed\nError: no rates for today\n";
  const alone = (error) => ({ outputAgain: `Error: ${error}` });
  const hints = ["the ledger is closed", "no rates for today"].map((error) =>
    advised("./job.sh", both, ["./a.sh"], alone(error)),
  );
  expect(hints.filter(Boolean)).toEqual(["it passed after running `./a.sh`."]);
  expect(advised("./job.sh", both, ["./rates.sh"], alone("no rates for today"))).toContain("./rates.sh");
  expect(advised("./job.sh", both, ["./ledger.sh"], alone("the ledger is closed"))).toContain("./ledger.sh");
});

test("a look that finds no file is not cured by what makes one", () => {
  expect(advised("ls out.bin", "ls: out.bin: No such file or directory", ["cp a out.bin"])).toBe("");
});

test("the folders above a file are no subject, and its own name is", () => {
  const error = "Error: cannot load shop/till/rates/config.json";
  expect(advised("./job.sh", error, [...NOISE, "mkdir shop/till/new"])).toBe("");
  expect(advised("./job.sh", error, [...NOISE, "./gen.sh config.json"])).toContain("./gen.sh config.json");
});

test("a branch that is named after the work is no cure", () => {
  expect(advised("./job.sh", "Error: no ledger", ["./a.sh", "git checkout -b fix/ledger"])).toBe(
    "it passed after running `./a.sh`.",
  );
});

test("one conflict's side is not taken in the next", () => {
  expect(
    advised("git merge tax", "CONFLICT (content): Merge conflict in rates.go", ["git checkout --theirs rates.go"]),
  ).toBe("");
});

test("a routine step gets no credit among many changes, however often", () => {
  expect(
    advised("./job.sh", "Error: no ledger", ["git pull", "git fetch", "git stash", "git stash pop"], { episodes: 3 }),
  ).toBe("");
});

test("a step on one day's branch is not offered for another", () => {
  const rejected = (branch) => ` ! [rejected]        ${branch} -> ${branch} (fetch first)`;
  const on = (branch) =>
    advised("git push origin tax", rejected("tax"), ["git pull origin tax"], {
      again: `git push origin ${branch}`,
      outputAgain: rejected(branch),
    });
  expect([on("tax"), on("vat")]).toEqual(["it passed after running `git pull origin tax`.", ""]);
});

test("a step that destroys is not recommended by its first words alone", () => {
  const output = 'error: the index is dirty\nhint: use "git restore <file>..." to discard changes';
  expect(advised("./job.sh", output, ["git restore notes.md"])).toBe("");
});

test("a formatter gets what today's command checks, not another day's files", () => {
  const error = "Code style issues found. Run Prettier with --write to fix.";
  const agent = new Reporter();
  agent.fails("npm run lint", error);
  agent.passes("npx prettier --write old.js");
  agent.passes("npm run lint");
  expect(agent.anew().fails("npm run lint", error)).toBe("it passed after running `npx prettier --write .`.");
});

test("an exception is not blamed on a command that only has its word", () => {
  const error = "ModuleNotFoundError: No module named 'yaml'";
  const agent = new Reporter();
  agent.fails("python3 gen.py", error);
  agent.passes("uv run --with pyyaml python3 gen.py");
  expect(agent.anew().fails("grep -r yaml .; pip install yaml; python3 gen.py", error)).toContain(
    "pyyaml python3 gen.py",
  );
});

test("a file that the message names is advised beside a variable that it names", () => {
  const error = "Error: no rate for SHOP_CURRENCY in rates.json";
  const agent = new Reporter();
  agent.repo.write("rates.json", "{}\n");
  agent.repo.ok("git add -A && git commit -qm rates");
  agent.fails("./job.sh", error);
  agent.repo.write("rates.json", '{"EUR": 1}\n');
  agent.passes("SHOP_CURRENCY=EUR ./job.sh");
  agent.repo.ok("git checkout -q .");
  expect(agent.anew().fails("./job.sh", error)).toContain(
    "`SHOP_CURRENCY=EUR ./job.sh` passed after editing rates.json",
  );
});

test("a linter's own fixer is no way to start the linter", () => {
  const agent = new Reporter();
  agent.fails("ruff check", "a.py:1:8: F401 [*] `os` imported but unused");
  agent.passes("ruff check --fix");
  expect(agent.repo.ok("borg list --all --json")).not.toContain('"protocol"');
});

test.each([
  ["masked", `API_TOKEN = "ghp_${"a1B2".repeat(9)}"\n`],
  ["cut", Array.from({ length: 900 }, (_, nth) => `rate_of_the_day_${nth} = ${nth}\n`).join("")],
])("a %s patch is offered only until its lines are in place", (_, rest) => {
  const error = "Error: no ledger in books.py";
  const agent = new Reporter();
  agent.repo.write("books.py", "year = 1\n");
  agent.repo.ok("git add -A && git commit -qm books");
  agent.fails("./job.sh", error);
  agent.repo.write("books.py", `year = 1\nledger = []\n${rest}`);
  agent.passes("./job.sh");
  expect(agent.anew().fails("./job.sh", error)).toBe("");
  agent.repo.ok("git checkout -q .");
  expect(agent.anew().fails("./job.sh", error)).toContain("editing books.py");
});
