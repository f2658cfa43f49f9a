import { expect, test } from "bun:test";
import { Repository } from "../../world.ts";
import { teachProtocol } from "./speakers.ts";

/** Loads the installed plugin as opencode does, runs `body` against its hooks, and returns what that returns. */
function drive(repo, body) {
  repo.write(
    "../drive.mjs",
    `import { spawnSync } from "node:child_process";
    const [plugin] = Object.values(await import("${repo.home}/.config/opencode/plugins/borg.js"));
    const hooks = await plugin({ directory: "${repo.cwd}" });
    const session = { sessionID: "talk" };
    let calls = 0;
    async function bash(command) {
      const call = { ...session, tool: "bash", callID: "c" + calls++ };
      await hooks["tool.execute.before"](call, { args: { command } });
      const done = spawnSync("sh", ["-c", command + " 2>&1"], { encoding: "utf8" });
      const result = { output: done.stdout, metadata: { exit: done.status } };
      await hooks["tool.execute.after"]({ ...call, args: { command } }, result);
      return result.output;
    }
    async function filled(name, output) {
      await hooks[name](session, output);
      return output;
    }
    console.log(JSON.stringify(await (async () => { ${body} })()));`,
  );
  return repo.json(`env -u BORG_SESSION_ID ${process.execPath} ../drive.mjs`);
}

test("the plugin learns, recalls, briefs and survives a compaction", () => {
  const repo = new Repository();
  repo.ok("borg setup opencode");
  const [hint, start, compaction, shell] = drive(
    repo,
    `await bash("./job.sh");
    await bash("RATES=1 ./job.sh");
    return [
      await bash("./job.sh"),
      await filled("experimental.chat.system.transform", { system: [] }),
      await filled("experimental.session.compacting", { context: [] }),
      await filled("shell.env", { env: {} }),
    ];`,
  );
  expect(hint).toMatch(/^Error: the rates.*\n+↳ borg scar: .*`RATES=1 \.\/job\.sh` passed/);
  expect(start.system).toEqual([expect.stringContaining("RATES=1")]);
  expect(compaction.context).toEqual([expect.stringContaining(`never opened: ${repo.scar().id}`)]);
  expect(shell.env).toEqual({ BORG_SESSION_ID: "talk" });
});

test("it holds once", () => {
  const repo = new Repository();
  teachProtocol(repo);
  repo.settings({ hold: true });
  repo.ok("borg setup opencode");
  const [held, ran] = drive(repo, 'return [await bash("make").catch((fault) => fault.message), await bash("make")];');
  expect(held).toContain("`RATES=1 make` worked here before");
  expect(ran).toStartWith("Error: the rates");
});

test("it changes nothing once borg is gone, and throws on no event", () => {
  const repo = new Repository();
  repo.teach();
  repo.ok(`borg setup opencode; rm ${repo.bin}/borg`);
  const output = drive(repo, 'for (const hook of Object.values(hooks)) await hook({}, {}); return bash("./job.sh");');
  expect(output).toBe("Error: the rates table is empty\n");
});
