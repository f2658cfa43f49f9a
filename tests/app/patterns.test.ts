import { expect, test } from "bun:test";
import { JOB, Repository } from "../world.ts";

function printing(script, errorPatterns) {
  const repo = new Repository();
  repo.write("job.sh", `#!/bin/sh\n[ -z "$1" ] || exit 0\n${script}\nexit 3\n`);
  repo.write(".borg/config.jsonc", JSON.stringify({ errorPatterns }));
  return repo;
}

function hint(repo) {
  repo.fails();
  repo.ok(`${JOB} --thaw`);
  return repo.fails();
}

const SLOW = `${"a?".repeat(40)}${"a".repeat(40)}$`;

test.each([`^step ${SLOW}`, `^(?=step)step ${SLOW}`, "^step (a+)+\\1$"])(
  "a repository's %s hangs nothing, and its other patterns hold",
  (slow) =>
    expect(
      hint(printing(`echo step ${"a".repeat(200)}!; echo STOP rates frozen; echo Error: other`, [slow, "^STOP \\w+"])),
    ).toContain("STOP rates frozen"),
);

test.each(["^STOP (?!taxes)", "^(\\w)TOP \\w+ \\1"])("a repository's %s works", (pattern) =>
  expect(hint(printing("echo STOP taxes due; echo STOP rates Stuck; echo Error: other", [pattern]))).toContain(
    "STOP rates Stuck",
  ),
);

test("a pattern finds its line in the middle of a long log", () => {
  const rows = "seq -f 'copied row %g' 100000";
  expect(hint(printing(`${rows}; echo STOP rates frozen; ${rows}`, ["^STOP \\w+"]))).toContain("STOP rates frozen");
});
