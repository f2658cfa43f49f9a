import { readdirSync, readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";

export interface RecordedRun {
  t: "run";
  ms: number;
  cmd: string;
  cwd: string;
  exit: number | null;
  output: string;
  agent?: string;
  background?: boolean;
  interrupted?: boolean;
}

/** An edit keeps only its words. They are added to the file, or are the `whole` of it. */
export interface RecordedEdit {
  t: "edit";
  ms: number;
  path: string;
  words: string;
  whole?: boolean;
}

export interface Session {
  repo: string;
  session: string;
  root: string;
  manifests: string[];
  /** It started from a new checkout, and its edits were never merged. */
  fresh: boolean;
  events: (RecordedRun | RecordedEdit)[];
}

/** An error that was overcome and came back. The patterns are in Python's syntax. */
export interface Trouble {
  repo: string;
  name: string;
  error: string;
  cmd?: string | null;
  /** A right hint matches one of these. */
  advice: string[];
  /** The run at which its fix was first seen to work. */
  taught: { session: string; n: number } | null;
  /** Why a hint for it counts neither way. */
  doubt?: string | null;
}

function rowsIn<Row>(bytes: Buffer): Row[] {
  return Bun.JSONL.parse(bytes.toString()) as Row[];
}

export function troublesIn(folder: string): Trouble[] {
  return rowsIn(readFileSync(`${folder}/troubles.jsonl`));
}

/** The sessions of each repository whose name holds `part`, in time order. */
export function* historiesIn(folder: string, part: string): Generator<Session[]> {
  for (const name of readdirSync(folder).sort()) {
    if (name.endsWith(".jsonl.gz") && name.includes(part)) yield rowsIn(gunzipSync(readFileSync(`${folder}/${name}`)));
  }
}
