import { SHELLS, type Shell } from "./dialect.ts";

const RECORD = "\x1e";
const FIELD = "\x1f";
/** An entry of bash's history: its number, when it was entered, and its text. */
const HISTORY_ENTRY = /^ *(\d+)[* ] \x1d(\d+)\x1d([^\x1d]*?)\n?(?=^ *\d+[* ] \x1d|(?![\s\S]))/gm;
const BASH_ALIAS = /^(?:alias (?:-- )?)?([^\s=]+)='((?:[^']|'\\'')*)'$/gm;
const LINE_LIMIT = 1000;

/** A line that has ended. Its text is empty if it is private or unknown. */
export interface Note {
  /** NaN if the shell could not tell. */
  end: number;
  /** The shell's clock counts whole seconds. */
  coarse: boolean;
  passed: boolean;
  /** How many times it started borg, subshells aside. */
  calls: number;
  cwd: string;
  text: string;
}

/** The start of borg that the notes were handed to, and the line that it is part of. */
export interface Call extends Omit<Note, "end" | "coarse"> {
  shell: Shell;
  /** The names that have a wrapper, borg's own included. */
  wrapped: string[];
  program: string;
}

export interface Notes {
  lines: Note[];
  call: Call;
  aliases: Map<string, string>;
}

interface HistoryEntry {
  entered: number;
  text: string;
}

function unlessPrivate(text = ""): string {
  return /^\s/.test(text) || text.length > LINE_LIMIT ? "" : text;
}

function historyIn(listing: string): Map<string, HistoryEntry> {
  const entries = [...listing.matchAll(HISTORY_ENTRY)];
  return new Map(
    entries.map(([, number = "", second, text = ""]) => [number, { entered: Number(second) * 1000, text }]),
  );
}

function noteOf(fields: string[], history: Map<string, HistoryEntry>): Note {
  const [kind, time = "", status, calls, cwd = "", given = ""] = fields;
  // bash writes the fraction as the locale does.
  const end = Math.ceil(Number.parseFloat(time.replace(",", ".")) * 1000);
  const coarse = !/[.,]/.test(time);
  const entry = history.get(given);
  // After `history -d`, a number belongs to a later line.
  const listed = entry && entry.entered <= end + (coarse ? 2000 : 0) ? entry.text : "";
  const text = unlessPrivate(kind === "entry" ? listed : given);
  return { end, coarse, passed: status === "0", calls: Number(calls), cwd, text };
}

/**
 * Reads what the scripts in hooks/ hand over. The front may have been cut off. The records are:
 *
 *     line      END STATUS CALLS DIRECTORY TEXT      END is in seconds
 *     entry     END STATUS CALLS DIRECTORY NUMBER    a line by its place in bash's history
 *     alias     NAME TEXT
 *     listings  TEXT                                 bash's aliases, then the end of its history
 *     call      SHELL WRAPPED PROGRAM STATUS CALLS DIRECTORY TEXT
 *
 * A call's STATUS is that of the command before it. bash's TEXT only says that the line is the last of its history.
 */
export function parseNotes(handed: string): Notes | undefined {
  const records = handed
    .split(RECORD)
    .slice(1)
    .map((record) => record.split(FIELD));
  const ofKind = (...kinds: string[]): string[][] => records.filter(([kind = ""]) => kinds.includes(kind));
  const [, given, wrapped = "", program = "", status, calls, cwd = "", typed] = ofKind("call").at(-1) ?? [];
  const shell = SHELLS.find((each) => each === given);
  if (!shell) return undefined;

  const listings = ofKind("listings")[0]?.[1] ?? "";
  const history = historyIn(listings);
  const listed = [...(listings.split("\x1d")[0] ?? "").matchAll(BASH_ALIAS)];
  const aliases = new Map([
    ...listed.map(([, name = "", body = ""]) => [name, body.replaceAll("'\\''", "'")] as const),
    ...ofKind("alias").map(([, name = "", body = ""]) => [name, body] as const),
  ]);
  const text = unlessPrivate(shell === "bash" ? typed && [...history.values()].at(-1)?.text : typed);
  return {
    lines: ofKind("line", "entry").map((fields) => noteOf(fields, history)),
    call: { shell, wrapped: wrapped.split(" "), program, passed: status === "0", calls: Number(calls), cwd, text },
    aliases,
  };
}
