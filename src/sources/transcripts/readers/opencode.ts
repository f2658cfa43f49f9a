import type { Database } from "bun:sqlite";
import { readFileSync } from "node:fs";
import { basename, resolve } from "node:path";
import { namesIn, parseObject } from "../../../support/files.ts";
import type { Variables } from "../../agents/agent.ts";
import { fieldsOf, textOf } from "../../agents/payload.ts";
import { timeOf } from "../files/file-transcript.ts";
import type { Transcript, TranscriptReader } from "../transcript.ts";
import { actionsOf } from "./opencode-parts.ts";

interface Session {
  id: string;
  directory: string;
  /** In git, the first commit. */
  project_id: string | undefined;
  time_created: number;
  time_updated: number;
}

/** One for each channel: `opencode.db`, `opencode-local.db`. */
const DATABASE = /^opencode.*\.db$/;
/** Before 1.2, each session, message and part is a file. */
const SESSION_FILE = /\/storage\/session\/[^/]+\/ses_\w+\.json$/;
const PAGE = 200;
const PARTS = `SELECT id, time_created, data FROM part WHERE session_id = ? AND (time_created, id) > (?, ?)
  AND data LIKE '%"tool"%' ORDER BY time_created, id LIMIT ${PAGE}`;

function transcriptOf(session: Session, size: number | undefined, parts: () => Iterable<string>): Transcript {
  const { id, directory, project_id, time_created, time_updated } = session;
  return {
    key: `opencode ${id}`,
    stamp: `${time_updated}-${size}`,
    opening: async () => ({ start: time_created, folder: directory, commit: project_id }),
    async *actions(onSkip) {
      for (const json of parts()) {
        const part = parseObject(json);
        if (part) yield* actionsOf(part, id, directory);
        else onSkip();
      }
    },
  };
}

/** In short reads, so that a running opencode is never kept from its checkpoints. */
function* partsInDatabase(database: Database, session: string): Generator<string> {
  const query = database.query<{ id: string; time_created: number; data: string }, [string, number, string]>(PARTS);
  for (let page = query.all(session, -1, ""), last = page.at(-1); last; last = page.at(-1)) {
    for (const { data } of page) yield data;
    page = query.all(session, last.time_created, last.id);
  }
}

function inDatabase(path: string): Transcript[] {
  const sqlite: typeof import("bun:sqlite") = require("bun:sqlite");
  const database = new sqlite.Database(path, { readonly: true });
  database.run("PRAGMA busy_timeout = 2000");
  const size = database.query<{ parts: number }, [string]>("SELECT count(*) AS parts FROM part WHERE session_id = ?");
  return Array.from(database.query<Session, []>("SELECT * FROM session").iterate(), (session) =>
    transcriptOf(session, size.get(session.id)?.parts, partsInDatabase.bind(null, database, session.id)),
  );
}

function inFiles(path: string): Transcript[] {
  const { directory, projectID, time } = fieldsOf(JSON.parse(readFileSync(path, "utf8")));
  const [id, storage] = [basename(path, ".json"), resolve(path, "../../..")];
  // IDs sort by time.
  const messages = namesIn(`${storage}/message/${id}`).sort();
  function* parts(): Generator<string> {
    for (const message of messages) {
      const folder = `${storage}/part/${basename(message, ".json")}`;
      for (const name of namesIn(folder).sort()) yield readFileSync(`${folder}/${name}`, "utf8");
    }
  }
  const times = { time_created: timeOf(fieldsOf(time).created), time_updated: timeOf(fieldsOf(time).updated) };
  const session = { id, directory: textOf(directory) ?? "", project_id: textOf(projectID), ...times };
  return [transcriptOf(session, messages.length, parts)];
}

function homes(home: string, env: Variables): string[] {
  const folder = `${env.XDG_DATA_HOME || `${home}/.local/share`}/opencode`;
  const databases = namesIn(folder).filter((name) => DATABASE.test(name));
  return [env.OPENCODE_DB || "opencode.db", ...databases, "storage/session"].map((name) => resolve(folder, name));
}

export const opencodeTranscripts: TranscriptReader = {
  agent: "opencode",
  homes,
  owns: (path, head) =>
    SESSION_FILE.test(path) ||
    (path.endsWith(".db") && basename(path).includes("opencode")) ||
    (basename(path) === basename(process.env.OPENCODE_DB ?? "") && head().startsWith("SQLite")),
  transcripts: (path) => (SESSION_FILE.test(path) ? inFiles(path) : inDatabase(path)),
};
