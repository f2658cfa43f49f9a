import { SHELL_NAMES, type ShellName } from "./shell.ts";

const RECORD = "\x1e";
const FIELD = "\x1f";
const BASH_ALIAS = /^(?:alias (?:-- )?)?([^\s=]+)='((?:[^']|'\\'')*)'$/gm;

/** A line that was typed. */
export interface Note {
  /** Its place among the shell's lines. */
  number: number;
  /** When it ended. Undefined unless it did some work while a failure was open. */
  end: number | undefined;
  /** When it started, if it has an end and the shell has a clock. */
  start: number | undefined;
  /** For a line that is running, that of its latest command. zsh cannot always tell. */
  status: number | undefined;
  /** How many times it started borg, as far as the shell can tell. */
  calls: number;
  cwd: string;
  /** The programs that were given a wrapper, borg included, and the user's functions that it ran. */
  wrapped: string[];
  functions: string[];
  /** The process that it left in the background. */
  job: number | undefined;
  /** In bash this is the end of the history, which may be an earlier line, or nothing if that was not read. */
  text: string;
  /** In bash, the history is known to end in this line. */
  entered: boolean;
  /** In bash, the first and the latest simple command that ran. */
  commands: string[];
}

export interface Notes {
  shell: ShellName;
  /** Tells this shell from any other. It starts with the pid. */
  id: string;
  /** What the notes were handed to. Empty for a report. */
  program: string;
  /** The history may leave out a line because it starts with a space. */
  hides: boolean;
  /** The shell has bound the key that puts a fix on the command line. */
  hasKey: boolean;
  /** The shell will not say so if a signal kills the command. */
  isSilent: boolean;
  /** The shell waits to hear what borg says of the last line, which failed. */
  hasFailed: boolean;
  /** The shell waits, as the last line passed unobserved and may have been a retry of one that did not start. */
  hasRetried: boolean;
  /** The program behind the latest error in this shell, if borg did not observe it. `-` if its name is not known. */
  unseen: string;
  ended: Note[];
  running: Note | undefined;
  aliases: Map<string, string>;
}

/** Rounds up, so that a step never precedes its failure. bash words the point as the locale does; some `date`s know no fraction. */
function millisecondsOf(seconds: string): number | undefined {
  const [, whole, fraction = "999"] = /^(\d+)(?:[.,](\d+))?/.exec(seconds) ?? [];
  return whole ? Math.ceil(Number(`${whole}.${fraction}`) * 1000) : undefined;
}

/** Reads `END@START`, in seconds, or fish's `END+DURATION`, in seconds and milliseconds. */
function timesOf(field: string): Pick<Note, "start" | "end"> {
  const [, start = "", duration] = /@(.+)|\+(\d+)/.exec(field) ?? [];
  const end = millisecondsOf(field);
  return { end, start: end && duration ? end - Number(duration) : millisecondsOf(start) };
}

function noteOf(fields: string[]): Note {
  const [, number, end, status, calls, cwd = "", wrapped = "", functions = "", job, text = "", entered, ...commands] =
    fields;
  return {
    number: Number(number),
    ...timesOf(end ?? ""),
    status: status ? Number(status) : undefined,
    calls: Number(calls),
    cwd,
    wrapped: wrapped.split(" ").filter(Boolean),
    functions: functions.split(" ").filter(Boolean),
    job: Number(job) || undefined,
    text,
    entered: !!entered,
    commands: commands.filter(Boolean),
  };
}

/**
 * Reads what the scripts of each shell hand over. A record may have been cut. The records are:
 *
 *     ended    NUMBER END STATUS CALLS DIRECTORY WRAPPED FUNCTIONS JOB TEXT [ENTERED FIRST LATEST]
 *     running  the same, without JOB and END
 *     alias    NAME TEXT
 *     aliases  TEXT, as bash lists them
 *     shell    NAME ID PROGRAM HIDES TRAITS UNSEEN, where the program `*` is whichever borg was started as
 */
export function parseNotes(handed: string): Notes | undefined {
  const records = handed
    .split(RECORD)
    .slice(1)
    .map((record) => record.split(FIELD));
  const ofKind = (kind: string): string[][] => records.filter(([own]) => own === kind);
  const [, name, id = "", named = "", hides, traits = "", unseen = ""] = ofKind("shell").at(-1) ?? [];
  const shell = SHELL_NAMES.find((each) => each === name);
  if (!shell) return undefined;

  const listed = [...(ofKind("aliases")[0]?.[1] ?? "").matchAll(BASH_ALIAS)];
  const aliases = new Map([
    ...listed.map(([, name = "", body = ""]) => [name, body.replaceAll("'\\''", "'")] as const),
    ...ofKind("alias").map(([, name = "", body = ""]) => [name, body] as const),
  ]);
  const ended = ofKind("ended")
    .map(noteOf)
    .sort((a, b) => a.number - b.number);
  const [running] = ofKind("running").map(noteOf);
  const program = named === "*" ? process.argv0 : named;
  const has = (trait: string): boolean => traits.split(" ").includes(trait);
  const told = {
    hides: !!hides,
    hasKey: has("key"),
    isSilent: has("silent"),
    hasFailed: has("failed"),
    hasRetried: has("retried"),
    unseen,
  };
  return { shell, id, program, ...told, ended, running, aliases };
}
