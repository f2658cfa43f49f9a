import { expect, test } from "bun:test";
import { treeId } from "../../src/store/layout.ts";
import { RunningFiles } from "../../src/store/running-files.ts";
import { JOB, Repository } from "../world.ts";

const STEP = "borg run -- depotctl sync private-list";

/** A repository whose one scar was cured by a step. */
function curedBy(step = STEP) {
  const repo = new Repository();
  repo.write("../bin/depotctl", "#!/bin/sh\n");
  repo.write("job.sh", "#!/bin/sh\n[ -e ../cured ] || { echo 'Error: the depot is stale' >&2; exit 1; }\n");
  repo.commit();
  repo.fails();
  repo.ok(`${step}; touch ../cured; ${JOB}; rm ../cured`);
  expect(repo.scar().fix_steps.join()).toContain("private-list");
  return repo;
}

test.each([
  ["as it is", STEP],
  ["with the worktree's path in it", 'borg run -- depotctl sync "$PWD/private-list"'],
])("a step goes from the journal, %s, on whatever day it ran", (_, step) => {
  const repo = curedBy(step);
  repo.fails();
  repo.ok(step);
  const { id } = repo.scar();
  repo.ok(`borg run -- depotctl sync other-list; borg forget ${id}`);
  expect(repo.stored()).not.toContain("private-list");
  expect(repo.stored()).not.toContain(id);
  expect(repo.stored()).toContain("other-list");
});

test("a step goes from the running commands, and a shell keeps its position", () => {
  const repo = curedBy();
  const running = new RunningFiles(repo.store, treeId(repo.cwd), 60_000);
  const entries = [{ cmd: "depotctl sync private-list" }, { cmd: "redis-server" }];
  running.put("shell", { pid: 1, position: 7, entries });
  repo.ok(`borg forget ${repo.scar().id}`);
  expect(running.get("shell")).toMatchObject({ position: 7, entries: entries.slice(1) });
});

test("a step that has since failed goes from the open failures", () => {
  const repo = curedBy();
  repo.write("../bin/depotctl", "#!/bin/sh\necho 'Error: the depot is closed' >&2; exit 1\n");
  repo.fails(STEP);
  repo.ok(`borg forget ${repo.scar().id}`);
  expect(repo.stored()).not.toContain("private-list");
});

test("the protocol that only this error taught goes with it", () => {
  const repo = new Repository();
  repo.write("../bin/pytest", "#!/bin/sh\n[ -n \"$1\" ] || { echo 'Error: the rates table is empty' >&2; exit 1; }\n");
  repo.fails("borg run -- pytest");
  repo.ok("borg run -- pytest --source=private-list");
  expect(repo.records().map(({ kind }) => kind)).toContain("protocol");
  repo.ok(`borg forget ${repo.scar().id}`);
  expect(repo.stored()).not.toContain("private-list");
});

test("a torn line of the scar goes too", () => {
  const repo = curedBy();
  repo.ok('f=$(echo "$BORG_HOME"/memory/*); torn=$(head -c -9 "$f"); echo "$torn" >>"$f"');
  repo.ok(`borg forget ${repo.scar().id}`);
  expect(repo.stored()).not.toContain("private-list");
});

test("another error of the same plain command is still learned from", () => {
  const repo = new Repository();
  repo.teach("private words");
  const { id } = repo.scar();
  repo.state("no taxes");
  repo.fails();
  repo.ok(`borg forget ${id}`);
  repo.state("ok");
  repo.ok(JOB);
  expect(repo.scar().error_line).toBe("Error: no taxes");
});
