import type { Job } from "../command/job.ts";
import type { Rewrite } from "../command/rewrite.ts";
import type { Change } from "./change.ts";
import type { ChangedSetting } from "./environment.ts";

/** Why a patch cannot be applied as it is. */
export type PatchGap = "cut" | "masked" | "withheld";

export interface Step {
  kind: "step";
  cmd: string;
  /** Null if `cmd` finds its own way from where the failure was. */
  dir: string | null;
  shape?: string;
  /** The repository's own file that it runs. */
  script?: string;
  /** It uses none of the repository's files. */
  portable?: true;
  /** It had been run here before, with no error for it to cure. */
  routine?: true;
  /** It was still running when the episode ended. */
  service?: true;
}

export interface Edit {
  kind: "edit";
  path: string;
  patch: string;
  gap: PatchGap | null;
  /** A step of the episode wrote the file. */
  generated?: true;
}

/** Another command did the job. It took the failed one's operands, or mends the word that the error is about. */
export interface Replacement {
  kind: "replacement";
  /** Null for a record that says no more than which command passed. */
  because: "operands" | "named" | null;
  /** The words that went, and those that came. */
  dropped: string[];
  added: string[];
}

/** One change in an episode. It was `inVain` if the error came back after it. */
export type Part = { inVain?: true } & (
  | ({ kind: "variable" } & ChangedSetting)
  | { kind: "path"; prints: string[] }
  | { kind: "flag"; flag: string; dropped?: true }
  | { kind: "launcher"; from: string; to: string }
  | { kind: "directory"; dir: string }
  | Replacement
  | Step
  | Edit
  | { kind: "move"; phrase: string }
);

/** The failure that opened an episode. Paths start at the repository's root. */
export interface Opening {
  cmd: string;
  shape: string;
  dir: string;
  /** The file that the error was in, and the others that its trace names. */
  file: string | null;
  files: string[];
  tests: string[];
  /** The lines in which the output said what to do. */
  recommended: string[];
}

/** The run that ended an episode. Its `settings` are those that are no part. */
export interface Retry extends Pick<Job, "prefix" | "settings" | "text"> {
  /** What it worked on. Absent if that is not known. */
  work?: Pick<Job, "shape" | "operands" | "selection" | "filters">;
  /** How it was started otherwise than the failure, and how to do the same to another command. */
  change: Omit<Change, "settings"> | null;
  rewrite?: Rewrite;
  portable?: true;
}

/** One failure and everything up to its end. */
export interface Episode {
  ms: number;
  ended: "passed" | "gone";
  failed: Opening;
  retry: Retry;
  parts: Part[];
  /** How many more steps and edits there were. */
  unlisted?: number;
  /** The error was known to come and go by itself. */
  flaky?: true;
  /** It was made from a record that held only a conclusion, with this gap in its patch. */
  given?: { gap: PatchGap | null };
  /** Someone else wrote it. */
  foreign?: true;
}

/** What makes a part the same in another episode. */
export function keyOfPart(part: Part): string {
  switch (part.kind) {
    case "variable":
      return `variable ${part.name}=${part.value}`;
    case "path":
      return `path ${part.prints}`;
    case "flag":
      return `${part.dropped ? "without" : "flag"} ${part.flag}`;
    case "launcher":
      return `launcher ${part.to}`;
    case "directory":
      return `directory ${part.dir}`;
    case "replacement":
      return `replacement ${part.dropped[0] ?? ""} ${part.added[0] ?? ""}`;
    case "step":
      return `step ${part.cmd}`;
    case "edit":
      return `edit ${part.path}`;
    case "move":
      return `move ${part.phrase}`;
  }
}

export function partsOfKind<Kind extends Part["kind"]>(parts: Part[], kind: Kind): (Part & { kind: Kind })[] {
  return parts.filter((part): part is Part & { kind: Kind } => part.kind === kind);
}

/** Whether a part is in the command that was retried, and not something done before it. */
export function isOfCommand({ kind }: Part): boolean {
  return kind !== "step" && kind !== "edit" && kind !== "move";
}

/** What a reader takes a part for. The words of one command are read together, so they are one. */
export function unitOf(part: Part): string {
  return isOfCommand(part) && part.kind !== "variable" && part.kind !== "path" ? "command" : keyOfPart(part);
}

export function countOf(parts: Part[]): number {
  return new Set(parts.map(unitOf)).size;
}
