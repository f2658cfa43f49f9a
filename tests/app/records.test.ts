import { describe, expect, test } from "bun:test";
import { ERROR, JOB, Repository } from "../world.ts";

describe("list and show", () => {
  test("an empty memory says what to do", () => {
    const repo = new Repository();
    expect([repo.ok("borg list"), repo.records()]).toEqual([expect.stringContaining("borg run -- pytest"), []]);
  });

  test("records come newest first, aligned, and can be searched", () => {
    const repo = new Repository();
    repo.teach("no rates");
    repo.teach("no taxes");
    const [taxes, rates] = repo.scars().map(({ id }) => id);
    expect(repo.ok("borg list").split("\n")).toEqual([
      "ID          LAST WORKED  WORKED  ERROR AND FIX",
      `${taxes}  just now     1 of 1  Error: no taxes`,
      "                                 ↳ it passed after editing state.",
      `${rates}  just now     1 of 1  Error: no rates`,
      "                                 ↳ it passed after editing state.",
      "",
    ]);
    expect(repo.json("borg list --json RATES state").map(({ id }) => id)).toEqual([rates]);
  });

  test("show takes a prefix or `last`, and colours the patch on a terminal", async () => {
    const repo = new Repository();
    repo.teach();
    expect(repo.sh("borg show last")).toMatchObject({
      status: 1,
      err: expect.stringContaining("nothing has been recalled"),
    });
    repo.fails();
    expect(repo.ok("borg show last")).toBe(repo.ok(`borg show ${repo.scar().id.slice(0, 3)}`));
    expect((await repo.terminal("borg show last")).shown).toContain("\x1b[32m+ok\x1b[0m");
    expect(repo.sh("borg show zz")).toMatchObject({ status: 1, err: expect.stringContaining('no scar matches "zz"') });
  });
});

describe("forget", () => {
  test("removes an error from every file of the store, and nothing else", () => {
    const repo = new Repository();
    repo.teach("no taxes");
    repo.teach("private words");
    repo.fails();
    repo.ok("borg forget last");
    expect(repo.stored()).not.toContain("private words");
    expect(repo.scar().error_line).toBe("Error: no taxes");
  });

  test("one unknown ID stops them all", () => {
    const repo = new Repository();
    repo.teach();
    expect([repo.sh(`borg forget ${repo.scar().id} zz`).status, repo.scars().length]).toEqual([1, 1]);
  });

  test("--all leaves other repositories alone", () => {
    const repo = new Repository();
    const other = new Repository();
    other.ok("git commit -q --amend -m unrelated");
    other.env.BORG_HOME = repo.store;
    repo.teach();
    other.teach();
    repo.ok("borg forget --all");
    expect([repo.scars().length, other.scars().length]).toEqual([0, 1]);
  });
});

describe("note", () => {
  test("makes a scar of the last failure, which a plain rerun then confirms", () => {
    const repo = new Repository();
    repo.write("job.sh", `#!/bin/sh\n[ -e ../vpn ] || { echo '${ERROR}'; exit 1; }\n`);
    repo.fails();
    repo.ok("borg note last connect the VPN");
    expect(repo.fails()).toBe(`↳ borg scar: "${ERROR}" was hit before; note: connect the VPN`);
    repo.ok(`touch ../vpn; ${JOB}`);
    expect(repo.scar().note).toBe("connect the VPN");
  });

  test("joins a fix, outlives a new one, is masked, and can be removed", () => {
    const repo = new Repository();
    repo.teach();
    repo.fails();
    repo.ok(`borg note last 'use --password hunter2x'; ${JOB} --seed`);
    expect(repo.fails()).toEndWith("`./job.sh --seed` passed. (note: use --password ***)");
    repo.ok("borg note last ''");
    expect([repo.scar().note, repo.stored().includes("hunter2x")]).toEqual([null, false]);
  });

  test("needs an error to hang on", () => {
    const repo = new Repository();
    expect(repo.sh("borg note last x").err).toContain("nothing has failed");
    expect(repo.sh("borg run false; borg note last x").err).toContain("printed no error");
  });
});

describe("brief", () => {
  test("keeps to its limits, and to leads that share a word", () => {
    const repo = new Repository();
    expect(repo.ok("borg brief")).toBe("");
    for (const name of ["euro", "yen", "peso", "rand", "krona"])
      repo.teach(`${name} invoices are ${"quite ".repeat(50)}late`);
    repo.teach("the printer is jammed");
    const lines = repo.ok("borg brief send the invoice").split("\n");
    expect(lines[0]).toContain("count for less");
    expect(lines.slice(1, -1)).toEqual(Array(3).fill(expect.stringMatching(/^(?=.{1,200}$).*invoices.*editing state/)));
    expect(lines.join("\n").length).toBeLessThanOrEqual(600);
    expect(repo.ok("borg brief fix the error in the garden")).toBe("");
  });
});

describe("recall", () => {
  test("finds the hint for a log from anywhere, and `last` follows it", () => {
    const repo = new Repository();
    repo.teach();
    repo.write("../ci.log", `2026-01-05T08:00:00.000Z ${ERROR}\r\n`);
    expect(repo.ok("borg recall ../ci.log")).toBe(
      `↳ borg scar: "${ERROR}" was hit before; it passed after editing state.\n`,
    );
    expect(repo.json("borg show --json last").id).toBe(repo.json("borg recall --json <../ci.log").record.id);
    expect(repo.sh("borg recall", "Error: unheard of")).toMatchObject({ status: 1, out: "", err: "" });
  });
});

test.each([{ earlier: [null] }, { fix_steps: [3] }, { change: { a: 1 } }])("a line with %j is skipped", (damage) => {
  const repo = new Repository();
  repo.teach();
  const line = { ...repo.json('cat "$BORG_HOME"/memory/*'), ...damage };
  repo.ok('cat | tee -a "$BORG_HOME"/memory/*', `${JSON.stringify(line)}\n`);
  expect(repo.fails()).toContain("editing state");
  expect(repo.ok("borg list; borg show last; borg export")).toContain("editing state");
});

test("forgetting everything leaves a newer version's lines alone", () => {
  const repo = new Repository();
  repo.teach();
  const newer = '{"v":2,"kind":"scar"}\n';
  repo.ok('tee -a "$BORG_HOME"/memory/*', `${newer}{"v":1,"reader":"1","key":"scar:torn\n`);
  expect(repo.ok('borg forget --all >/dev/null; cat "$BORG_HOME"/memory/*')).toBe(newer);
});
