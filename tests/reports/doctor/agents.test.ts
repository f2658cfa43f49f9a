import { expect, test } from "bun:test";
import { ROOT, World } from "../../world.ts";

/** The checks, on a machine whose only programs are the world's. */
function checks(world, env = "") {
  const source = `import { agentChecks } from "${ROOT}/src/reports/doctor/agents.ts";
    console.log(JSON.stringify(await agentChecks(process.cwd(), process.env.BORG_HOME)));`;
  return world.json(`PATH=${world.bin} ${env} ${process.execPath} -`, source);
}

test("an agent that is there is checked: not set up, set up, out of date, pointing nowhere", () => {
  const world = new World();
  expect(checks(world)).toEqual([]);
  world.ok("mkdir ~/.claude");
  expect(checks(world)).toMatchObject([{ subject: "Claude Code", state: "note", remedy: "run `borg setup claude`" }]);
  world.ok("borg setup claude; borg setup opencode --project");
  expect(checks(world)).toMatchObject([{ state: "ok" }, { subject: "opencode", state: "ok" }]);
  world.settings({ hold: true });
  expect(checks(world)[0]).toMatchObject({ state: "problem", text: expect.stringContaining("lacks PreToolUse") });
  world.ok(`rm ${world.bin}/borg`);
  const gone = { state: "problem", text: expect.stringContaining(`${world.bin}/borg, which is gone`) };
  expect(checks(world)).toMatchObject([gone, { ...gone, remedy: "run `borg setup opencode --project`" }]);
});

test("hooks that are switched off are a problem", () => {
  const world = new World();
  world.write(`${world.home}/.claude/settings.json`, '{"disableAllHooks": true}');
  world.ok("borg setup claude");
  expect(checks(world)).toMatchObject([{ state: "problem", remedy: 'remove "disableAllHooks"' }]);
});

test("a closed store gets the remedy of the agent that is running", () => {
  const world = new World();
  world.write(world.store, "a file, in which not even root can write");
  const { state, remedy } = checks(world, "CODEX_THREAD_ID=1").at(-1);
  expect(state).toBe("problem");
  expect(remedy).toStartWith(`Codex CLI: add "${world.store}" to sandbox_workspace_write.writable_roots`);
});
