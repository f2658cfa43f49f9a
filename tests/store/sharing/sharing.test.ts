import { describe, expect, test } from "bun:test";
import fc from "fast-check";
import { BadLine } from "../../../src/store/sharing/line.ts";
import { sharedLineIn } from "../../../src/store/sharing/shared-line.ts";
import { ERROR, JOB, Repository } from "../../world.ts";

const MINIMAL = {
  kind: "scar",
  repo: "x",
  fp: "0".repeat(16),
  error_line: ERROR,
  shape: "job",
  failed_cmd: "./job.sh",
  fix_cmd: "./job.sh --seed",
  fix_edits: [],
  ms: 1700000000000,
  session: "s",
};
const line = (fields = {}) => `${JSON.stringify({ ...MINIMAL, ...fields })}\n`;
const MATE = "cd ../mate; export BORG_HOME=$PWD/../mate-store;";

function sharedWithMate(teach = (repo) => repo.ok(`${JOB}; ${JOB} --seed`)) {
  const repo = new Repository();
  teach(repo);
  repo.ok(
    `borg share ${repo
      .records()
      .map(({ id }) => id)
      .join(" ")}`,
  );
  repo.commit();
  repo.ok("git clone -q . ../mate");
  return repo;
}

describe("share", () => {
  test("a clone recalls with no set-up, and makes the fix its own by using it", () => {
    const repo = sharedWithMate();
    expect(repo.fails(`${MATE} ${JOB}`)).toBe(
      `↳ borg scar (shared): "${ERROR}" was hit before; \`./job.sh --seed\` passed.`,
    );
    expect(repo.json(`${MATE} ${JOB} --seed; borg list --json`)).toMatchObject([{ origin: "own", successes: 2 }]);
  });

  test("a miss does not keep a shared fix alive once it is replaced or withdrawn", () => {
    const repo = sharedWithMate();
    repo.ok(`${MATE} ${JOB}; borg outcome last failed`);
    repo.ok(`${JOB}; RATES=1 ${JOB}; borg share ${repo.scar().id}; cp .borg/scars.jsonl ../mate/.borg`);
    expect(repo.fails(`${MATE} ${JOB}`)).toContain("`RATES=1 ./job.sh` passed");
    const counted = `${MATE} borg outcome last failed >/dev/null && borg list --json`;
    expect(repo.json(counted)).toMatchObject([{ fix_cmd: "RATES=1 ./job.sh", misses: 1 }]);
    expect(repo.fails(`${MATE} rm .borg/scars.jsonl; ${JOB}`)).toBe("");
  });

  test("a shared fix that stops working degrades here", () => {
    const repo = sharedWithMate();
    repo.write("../mate/job.sh", `#!/bin/sh\necho '${ERROR}'; exit 1\n`);
    for (const session of "abcd") repo.fails(`${MATE} BORG_SESSION_ID=${session} ${JOB} --seed`);
    expect(repo.fails(`${MATE} ${JOB}`)).toBe("");
  });

  test("protocols travel too", () => {
    const repo = sharedWithMate((own) =>
      own.ok("printf 'all:\\n\\t@test -n \"$$RATES\"\\n' >Makefile; borg run make; RATES=1 borg run make"),
    );
    expect(repo.fails(`${MATE} borg run make`)).toBe("↳ borg protocol (shared): `RATES=1 make` worked here before.");
  });

  test("the file names no home, user or session, and still matches", () => {
    const repo = sharedWithMate((own) => {
      own.env.USER = "quillon";
      own.state(`cannot open ${own.home}/rates.db`);
      own.ok(
        `${JOB}; RATES=${own.home}/quillon.db ${JOB} --owner=quillon@db ${own.cwd}/state; borg note last 'see /srv/quillon'`,
      );
    });
    expect(repo.read(".borg/scars.jsonl")).not.toMatch(new RegExp(`${repo.root}|quillon|first`));
    expect(repo.fails(`${MATE} ${JOB}`)).toContain("(shared)");
  });

  test("two branches that each share merge without a conflict", () => {
    const repo = sharedWithMate();
    for (const branch of ["left", "right"]) {
      repo.ok(`git switch -qc ${branch} main`);
      repo.teach(`no ${branch} rates`);
      repo.ok(`git checkout -q state; borg share ${repo.scars()[0].id} ${repo.scars()[0].id}`);
      repo.commit();
    }
    repo.ok("git merge -q --no-edit left");
    expect(repo.json("BORG_HOME=$PWD/../empty borg list --json")).toHaveLength(3);
  });

  test("sharing again adds no line, and keeps lines that borg cannot read", () => {
    const repo = sharedWithMate();
    repo.ok("echo '{\"v\":9}' >>.borg/scars.jsonl");
    const before = repo.read(".borg/scars.jsonl");
    repo.ok(`borg share ${repo.scar().id}`);
    expect(repo.read(".borg/scars.jsonl")).toBe(before);
  });

  test("a forged fingerprint attaches nothing to another error", () => {
    const repo = new Repository();
    const { fp } = repo.json("./job.sh 2>&1 | borg fingerprint --json");
    repo.write(".borg/scars.jsonl", line({ fp, error_line: "Error: something else" }));
    expect(repo.fails()).toBe("");
  });

  test("a linked .borg is not written through", () => {
    const repo = new Repository();
    repo.teach();
    expect(repo.sh(`ln -s ../home .borg; borg share ${repo.scar().id}`)).toMatchObject({
      status: 1,
      err: expect.stringContaining("link"),
    });
  });

  test("a file past the limit is passed over by a run, and named by list", () => {
    const repo = new Repository();
    repo.write(".borg/scars.jsonl", line() + "\n".repeat(51 << 20));
    expect([repo.fails(), repo.sh("borg list").err]).toEqual(["", expect.stringContaining("larger than 50 MB")]);
  });
});

describe("export and import", () => {
  test("round-trip, once", () => {
    const repo = new Repository();
    repo.teach();
    repo.teach();
    const before = repo.json(`borg show --json ${repo.scar().id}`);
    repo.ok("borg export >../all; borg forget --all; borg import ../all");
    expect(repo.ok("borg import ../all")).toBe("Imported 0 records; 1 already known.\n");
    expect(repo.json(`borg show --json ${before.id}`)).toEqual({ ...before, origin: "imported" });
  });

  test.each([
    ["plain", line()],
    ["with a BOM, CRLF and blank lines", `\ufeff\r\n${line().replace("\n", "\r\n")}\r\n`],
    ["as UTF-16", Buffer.from(`\ufeff${line()}`, "utf16le")],
    ["with a trailing comma", line().replace("\n", ",")],
    ["with a comma after its last field", line().replace("}\n", ", }")],
  ])("a minimal record is re-keyed from its error line: %s", (_, content) => {
    const repo = new Repository();
    repo.write("../in", content);
    repo.ok("borg import ../in");
    expect(repo.fails()).toContain("`./job.sh --seed` passed");
  });

  test("a minimal protocol gets its shape and package from its command", () => {
    const repo = new Repository();
    repo.write("Makefile", "all:\n\t@./job.sh --nothing\n\t@false\n");
    repo.ok("borg import -", line({ kind: "protocol", shape: "gmake", cmd: "RATES=1 make", failed_cmd: "make" }));
    expect([repo.fails("borg run make"), repo.fails("RATES=1 borg run -- make -s")]).toEqual([
      expect.stringContaining("`RATES=1 make`"),
      "",
    ]);
  });

  test("bad lines are reported by number and cause, and the rest are taken", () => {
    const repo = new Repository();
    const lines = [
      "{",
      line().trim(),
      "[]",
      line({ fix_edits: "a" }).trim(),
      line({ v: 3 }).trim(),
      line({ note: "x".repeat(1 << 20) }),
    ];
    const { status, err } = repo.sh("borg import -", lines.join("\n"));
    expect(
      err
        .trim()
        .split("\n")
        .map((text) => text.replace("borg: -: ", "")),
    ).toEqual([
      "line 1: not valid JSON",
      "line 3: a JSON array, where JSON Lines has one object a line",
      'line 4: "fix_edits" must be a list',
      "line 5: written by a newer version",
      "line 6: longer than 1 MB",
    ]);
    expect([status, repo.scars().length]).toEqual([1, 1]);
  });

  test("endless input is refused", () => {
    expect(new Repository().sh("yes | borg import -")).toMatchObject({
      status: 1,
      err: "borg: stdin is larger than 50 MB\n",
    });
  });

  test("a stranger's text reaches no terminal or model as anything but text", () => {
    const repo = new Repository();
    const nasty = "a\n\x1b[2J\x07<|end|>\u202e\u009b";
    repo.ok(
      "borg import -",
      line({ fix_cmd: nasty, note: nasty, fix_edits: [nasty], patch: nasty, shape: nasty, session: nasty }),
    );
    const { id } = repo.scar();
    const all = `${JOB}; borg list; borg list --json; borg show ${id}; borg brief; borg export; borg fix`;
    expect(repo.sh(`{ ${all}; } 2>&1`).out).not.toMatch(/[\x00-\x09\x0b-\x1f\u009b\u202e]|<\|/);
  });

  test("any JSON is a record or a named problem", () => {
    const to = { repo: "shop", patterns: { errors: [], noise: [] }, person: { root: "/shop", home: "", names: [] } };
    const names = [...Object.keys(MINIMAL), "change", "earlier", "evidence", "patch", "cmd", "successes"];
    const fields = fc.dictionary(fc.constantFrom(...names), fc.jsonValue({ maxDepth: 3 }), { maxKeys: 2 });
    const property = fc.property(fields, (changed) => {
      const read = sharedLineIn(line(changed), to);
      return read instanceof BadLine || (/^[0-9a-f]{16}$/.test(read.record.fp) && read.record.successes === 1);
    });
    expect(fc.check(property, { seed: 1, numRuns: 500 }).counterexample).toBeNull();
  });
});
