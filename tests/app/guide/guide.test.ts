import { describe, expect, test } from "bun:test";
import { JOB, Repository } from "../../world.ts";
import { commandsIn, newAgent, Shop, STEPS, strangers, TALLY } from "./newcomer.ts";

describe("the set-up", () => {
  test("is in order, from any folder, without the edits", () => {
    const shop = new Shop().firstDay();
    shop.teach();
    expect(shop.ok("mkdir sub; cd sub; borg guide")).toBe(`## Set up, in this order
1. \`./deps.sh\`, for "the quince library is missing"
2. \`./settings.sh\`, for "the till is not configured"
3. \`./schema.sh\`, for "no table named sales"
`);
    const [first] = shop.json("borg guide --json").setup;
    expect(shop.json(`borg show ${first.id} --json`).error_line).toBe(first.error_line);
  });

  test("follows the errors and not the clock, in a clone and in the brief too", () => {
    const shop = new Shop();
    shop.ok("touch deps.made settings.made");
    shop.fails(TALLY);
    shop.ok(`borg run -- ./schema.sh && ${TALLY}; rm *.made`);
    shop.env.BORG_SESSION_ID = "second";
    shop.firstDay();
    shop.env.BORG_SESSION_ID = "third";
    shop.fails(`rm deps.made; ${TALLY}`);
    shop.ok(`borg run -- ./deps.sh && ${TALLY} && borg share --all`);
    expect([commandsIn(shop, "setup"), commandsIn(shop, "setup", shop.clone())]).toEqual([STEPS, STEPS]);
    expect(shop.ok("borg brief").match(/\.\/\w+\.sh/g)).toEqual(STEPS);
  });

  test("has a step once, whatever it cured", () => {
    const agent = newAgent();
    for (const name of ["zod", "chalk"]) {
      agent.anew().fails("npm test", `Error: Cannot find module '${name}'`);
      agent.passes("npm ci");
      agent.passes("npm test");
    }
    expect(commandsIn(agent.repo, "setup")).toEqual(["npm ci"]);
  });

  test("can be pasted in order from the root", () => {
    const shop = new Shop();
    shop.write("web/install.sh", "#!/bin/sh\ntouch ../deps.made\n");
    shop.fails(TALLY);
    shop.fails(`(cd web; borg run -- ./install.sh); ${TALLY}`);
    shop.ok(`touch schema.made; borg run -- ./settings.sh; ${TALLY}; rm deps.made settings.made`);
    expect(commandsIn(shop, "setup")).toEqual(["(cd web && ./install.sh)", "./settings.sh"]);
    shop.ok(`${commandsIn(shop, "setup").join("\n")}\ntally`);
  });

  test("says so when there is none", () => {
    const repo = new Repository();
    const { status, out, err } = repo.sh("borg guide");
    expect([status, out, err.includes("borg learn")]).toEqual([0, "", true]);
    expect(repo.json("borg guide --json")).toEqual({ setup: [], habits: [], machine: [] });
  });
});

describe("a line", () => {
  function taught(failing, error, ...cure) {
    const agent = newAgent();
    agent.fails(failing, error);
    for (const command of cure) agent.passes(command);
    return agent;
  }

  test.each([
    ["depot diff 19 --stat", "unknown flag: --stat", "depot diff 19 --names", "- `depot diff --names`, not `--stat`"],
    [
      "gh pr view 7 --json state,merged",
      'Unknown JSON field: "merged"',
      "gh pr view 7 --json state",
      "- `gh pr view --json` without `merged`",
    ],
    [
      "pytest tests/test_a.py -v",
      "ValueError: naive datetime",
      "TZ=UTC pytest tests/test_a.py -v",
      '- `TZ=UTC pytest`, for "ValueError: naive datetime"',
    ],
    [
      "go test -run TestPay ./e2e/...",
      "package shop/e2e: build constraints exclude all Go files",
      "go test -tags=e2e -run TestPay ./e2e/...",
      '- `go test -tags=e2e ./e2e/...`, for "package shop/e2e: build constraints exclude all Go files"',
    ],
  ])("has nothing of the day in it: %s", (failing, error, cure, line) => {
    expect(taught(failing, error, cure).repo.ok("borg guide").split("\n")[1]).toBe(line);
  });

  test.each([
    ["a new dependency", "npm test", "Error: Cannot find module 'zod'", ["pnpm add zod", "npm test"]],
    ["a typo", "gti status", "bash: gti: command not found", ["git status"]],
    ["a temporary path", "make", "error: no SDK was found", ["SDK=/tmp/sdk1/x make"]],
  ])("is not made of %s", (_, failing, error, cure) => {
    const agent = taught(failing, error, ...cure);
    expect([agent.repo.scar().has_advice, agent.repo.ok("borg guide; borg brief")]).toEqual([true, ""]);
  });

  test.each([
    ["make", "error: .cache is corrupt", ["rm -rf .cache", "make"], "`rm -rf .cache`, for"],
    ["depot drop 7", "error: it is in use; use --force", ["depot drop 7 --force"], "`depot drop --force`, for"],
  ])("that deletes or forces is only in the brief, with its error: %s", (failing, error, cure, said) => {
    const { repo } = taught(failing, error, ...cure);
    expect([repo.ok("borg guide"), repo.ok("borg brief")]).toEqual(["", expect.stringContaining(said)]);
    expect(repo.ok("borg share --all >/dev/null; BORG_HOME=$HOME/new borg brief")).toBe("");
  });

  test("about a slip goes once other sessions have not needed it", () => {
    const agent = newAgent();
    agent.fails("depot diff 19 --stat", "unknown flag: --stat");
    agent.passes("depot diff 19 --names");
    for (const _ of [1, 2, 3, 4]) {
      agent.anew().fails("make", "ValueError: naive datetime");
      agent.passes("TZ=UTC make");
    }
    expect(commandsIn(agent.repo, "habits")).toEqual(["TZ=UTC make"]);
    expect(agent.brief()).toMatch(/TZ=UTC make.*--names/s);
  });

  test("with a path outside the repository is about this machine", () => {
    const agent = newAgent();
    agent.fails("mvn test", "error: JAVA_HOME is not defined correctly");
    agent.passes("JAVA_HOME=/opt/jdk17 mvn test");
    expect(commandsIn(agent.repo, "machine")).toEqual(["JAVA_HOME=/opt/jdk17 mvn test"]);
    agent.repo.ok("borg guide --write");
    expect(agent.repo.exists("AGENTS.md")).toBe(false);
  });

  test("may be a note", () => {
    const repo = new Repository();
    repo.fails();
    repo.ok("borg note last connect the VPN first");
    expect(repo.ok("borg guide")).toContain('- For "the rates table is empty": connect the VPN first');
  });
});

test("the digest of a large memory follows what is learned, shared and forgotten", () => {
  const repo = new Repository();
  const line = (n) =>
    JSON.stringify({ kind: "scar", error_line: `KeyError: '${"k".repeat(n + 1)}'`, fix_edits: ["a.py"], ms: 1 });
  repo.ok("borg import /dev/stdin", Array.from({ length: 30 }, (_, n) => line(n)).join("\n"));
  expect([repo.ok("borg brief"), repo.ok('ls "$BORG_HOME/tips"')]).toEqual(["", expect.stringContaining(".json")]);
  repo.fails();
  repo.ok(`RATES=ecb ${JOB}`);
  expect(commandsIn(repo, "habits")).toEqual(["RATES=ecb ./job.sh"]);
  repo.write(
    ".borg/scars.jsonl",
    JSON.stringify({ kind: "scar", error_line: "Error: no ledger", fix_steps: ["make"] }),
  );
  expect(commandsIn(repo, "setup")).toEqual(["make"]);
  repo.ok(`borg forget ${repo.json("borg guide --json").habits[0].id}`);
  expect(repo.stored()).not.toContain("RATES");
  expect(commandsIn(repo, "habits")).toEqual([]);
});

test("a full brief has more lessons rather than their errors", () => {
  const repo = new Repository();
  const names = "alpha bravo charlie delta echo foxtrot golf hotel india juliet kilo lima mike november".split(" ");
  const lines = names.map((name) =>
    strangers({ error_line: `Error: the ${name} table has not been built yet`, fix_steps: [`make ${name}`] }),
  );
  repo.write(".borg/scars.jsonl", lines.join(""));
  const brief = repo.ok("borg brief");
  expect([brief.match(/^- /gm).length, brief.length <= 580]).toEqual([names.length, true]);
});
