import type { Database } from "bun:sqlite";
import { basename, resolve } from "node:path";
import { parseObject } from "../../support/files.ts";
import { countOf, directoryFrom, fieldsOf, type Payload, textOf } from "../agents/payload.ts";
import { textsOfDiff } from "./diff-texts.ts";
import { timeOf } from "./file-transcript.ts";
import type { Action, Transcript, TranscriptReader } from "./transcript.ts";

interface Session {
  id: string;
  directory: string;
  time_created: number;
  time_updated: number;
}

const PAGE = 200;
const PARTS = `SELECT id, time_created, data FROM part WHERE session_id = ? AND (time_created, id) > (?, ?)
  AND data LIKE '%"tool"%' ORDER BY time_created, id LIMIT ${PAGE}`;

function actionOf({ tool, state: given }: Payload, { id: session, directory }: Session): Action | undefined {
  const state = fieldsOf(given);
  if (state.status !== "completed") return undefined;
  const [input, metadata, time] = [fieldsOf(state.input), fieldsOf(state.metadata), fieldsOf(state.time)];
  const [command, path, ms] = [textOf(input.command), textOf(input.filePath), timeOf(time.end)];
  if (path && (tool === "edit" || tool === "write"))
    return { kind: "edit", session, ms, path: resolve(directory, path), texts: textsOfDiff(metadata.diff) };
  const cwd = directoryFrom(directory, input.workdir);
  if (tool !== "bash" || !command || !cwd) return undefined;
  const result = {
    output: textOf(state.output) ?? "",
    exit: countOf(metadata.exit) ?? null,
    interrupted: metadata.exit === null,
  };
  return { kind: "command", session, ms, start: timeOf(time.start) || ms, command, cwd, ...result };
}

/** In short reads, so that a running opencode is never kept from its checkpoints. */
function* read(database: Database, session: Session, onSkip: () => void): Generator<Action> {
  const query = database.query<{ id: string; time_created: number; data: string }, [string, number, string]>(PARTS);
  for (let page = query.all(session.id, -1, ""), last = page.at(-1); last; last = page.at(-1)) {
    for (const { data } of page) {
      const part = parseObject(data);
      const action = part && actionOf(part, session);
      if (action) yield action;
      else if (!part) onSkip();
    }
    page = query.all(session.id, last.time_created, last.id);
  }
}

function transcripts(path: string): Transcript[] {
  const sqlite: typeof import("bun:sqlite") = require("bun:sqlite");
  const database = new sqlite.Database(path, { readonly: true });
  database.run("PRAGMA busy_timeout = 2000");
  const sessions = database.query<Session, []>("SELECT id, directory, time_created, time_updated FROM session").all();
  const latest = database.query<{ parts: number }, [string]>("SELECT count(*) AS parts FROM part WHERE session_id = ?");
  return sessions.map((session) => ({
    key: `opencode ${session.id}`,
    stamp: `${session.time_updated}-${latest.get(session.id)?.parts}`,
    start: () => session.time_created,
    actions: (onSkip) => read(database, session, onSkip),
  }));
}

export const opencodeTranscripts: TranscriptReader = {
  agent: "opencode",
  home: (home, env) => `${env.XDG_DATA_HOME || `${home}/.local/share`}/opencode/opencode.db`,
  owns: (path) => path.endsWith(".db") && basename(path).includes("opencode"),
  transcripts,
};
