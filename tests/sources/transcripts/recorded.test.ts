import { Database } from "bun:sqlite";
import { describe, expect, test } from "bun:test";
import { mkdirSync, readFileSync, renameSync } from "node:fs";
import { Repository } from "../../world.ts";

const APP = "import runpy\nif not runpy.run_path('clock.py')['OFFSET']:\n    raise ValueError('naive datetime')\n";
const TAUGHT = { error_line: "ValueError: naive datetime", fix_edits: ["clock.py"], successes: 1 };

/** Each recording is one session of the real agent: a failure, an edit and a pass. Only its tools' rows are kept. */
function sceneOf(agent) {
  const repo = new Repository();
  renameSync(repo.cwd, `${repo.root}/ledger`);
  repo.cwd = `${repo.root}/ledger`;
  repo.write("app.py", APP);
  repo.write("clock.py", "OFFSET = None\n");
  repo.commit();
  const text = readFileSync(`${import.meta.dir}/recorded/${agent}.json`, "utf8");
  const recording = JSON.parse(
    text.replace(/\/?\bROOT(?=\/)/g, (found) => (found === "ROOT" ? repo.root.slice(1) : repo.root)),
  );
  for (const [path, rows] of Object.entries(recording.files))
    repo.write(
      `${repo.home}/${path}`,
      typeof rows === "string" ? rows : rows.map((row) => `${JSON.stringify(row)}\n`).join(""),
    );
  if (recording.parts) {
    mkdirSync(`${repo.home}/.local/share/opencode`, { recursive: true });
    // It stays open, as that of a running opencode does.
    const database = new Database(`${repo.home}/.local/share/opencode/opencode.db`);
    database.run(
      "PRAGMA journal_mode = WAL; CREATE TABLE session (id, directory, time_created, time_updated); CREATE TABLE part (id, session_id, time_created, data)",
    );
    for (const session of recording.sessions) database.run("INSERT INTO session VALUES (?, ?, ?, ?)", session);
    for (const [id, session, ms, data] of recording.parts)
      database.run("INSERT INTO part VALUES (?, ?, ?, ?)", [id, session, ms, JSON.stringify(data)]);
  }
  return { repo, recording };
}

describe.each(["claude", "codex", "gemini", "opencode", "copilot"])("%s", (agent) => {
  test("its transcript teaches a patch that applies, once", () => {
    const { repo } = sceneOf(agent);
    expect(repo.json("borg learn --json")).toMatchObject({
      sessions: { [agent]: 1 },
      commands: 2,
      fixes: 1,
      skipped: { rows: 0 },
    });
    expect(repo.ok(`borg learn ${agent}`)).toContain("Nothing new");
    expect(repo.scar()).toMatchObject(TAUGHT);
    expect(repo.fails("borg run -- python3 app.py")).toContain("clock.py");
    expect(repo.ok("borg fix --yes >/dev/null; cat clock.py")).toBe("OFFSET = 3600\n");
  });

  test("its hooks teach the same, and `learn` does not count that again", () => {
    const { repo, recording } = sceneOf(agent);
    for (const payload of recording.payloads) {
      const text = JSON.stringify({ ...payload, duration_ms: 0, durationMs: 0 });
      if (/3600|"edited"/.test(text)) repo.ok("echo 'OFFSET = 3600' >clock.py; sleep 0.02");
      repo.ok(`borg hook ${agent}`, text);
    }
    expect(repo.scar()).toMatchObject(TAUGHT);
    expect(repo.json("borg learn --json").fixes).toBe(0);
  });

  test("the docs name the version that was recorded", () => {
    const { version } = JSON.parse(readFileSync(`${import.meta.dir}/recorded/${agent}.json`, "utf8"));
    expect(readFileSync(`${import.meta.dir}/../../../docs/agents.md`, "utf8")).toContain(version);
  });
});
