import { commandText, type Job } from "../../command/job.ts";
import { cdPrefix } from "./change.ts";
import { isOfCommand } from "./kinds.ts";
import { type Part, type PatchGap, partsOfKind } from "./part.ts";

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
  /** The error's words that day, if its scar has had others since. */
  line?: string;
}

/** The command that ended an episode. Its `settings` are those that are no part. */
export interface Retry extends Pick<Job, "prefix" | "settings" | "text"> {
  dir: string;
  /** What it worked on. Absent if that is not known. */
  work?: Pick<Job, "shape" | "operands" | "selection" | "filters">;
  /** It uses none of the repository's files. */
  portable?: true;
}

/** A failure, the command that ended it, and some changes in between. Advice and a shared line are this too. */
export interface Fix {
  ms: number;
  ended: "passed" | "gone";
  failed: Opening;
  retry: Retry;
  parts: Part[];
  /** It came as a conclusion, with this gap in its patch, so nothing is left to weigh. */
  given?: { gap: PatchGap | null; earned?: true };
  /** Someone else wrote it. */
  foreign?: true;
}

/** A fix with everything that changed. */
export interface Episode extends Fix {
  /** How many more steps and edits there were. */
  unlisted?: number;
  /** The error was known to come and go by itself. */
  flaky?: true;
}

/** A fix in the words of `list --json`. */
export interface FixSummary {
  fix_cmd: string | null;
  fix_edits: string[];
  fix_steps: string[];
  /** The branch switch or pull that brought changes, as a phrase. */
  fix_moved: string | null;
}

export const NO_FIX: FixSummary = { fix_cmd: null, fix_edits: [], fix_steps: [], fix_moved: null };

/** A fix with no parts, for a scar that has no episode to hang some on. */
export function blankFix({ ms, shape, failed_cmd: cmd }: { ms: number; shape: string; failed_cmd: string }): Fix {
  const failed = { cmd, shape, dir: ".", file: null, files: [], tests: [], recommended: [] };
  const retry = { prefix: "", settings: [], text: cmd, dir: "." };
  return { ms, ended: "passed", failed, retry, parts: [], given: { gap: null } };
}

/** The command that ended an episode, with the variables among these parts. */
export function retryText({ retry, parts }: Fix): string {
  // A conclusion from elsewhere has them in its text.
  const isInText = ({ name }: { name: string }): boolean =>
    [` ${name}=`, ` -u ${name} `].some((form) => ` ${retry.text}`.includes(form));
  return commandText(
    retry,
    partsOfKind(parts, "variable").filter((variable) => !isInText(variable)),
  );
}

/** A fix in the words of `list --json`. Each command starts where the failure was. */
export function summaryOf(fix: Fix): FixSummary {
  const { parts, failed, retry } = fix;
  const hasCommand = parts.some((part) => isOfCommand(part) && part.kind !== "path");
  return {
    fix_cmd: hasCommand ? cdPrefix(failed.dir, retry.dir) + retryText(fix) : null,
    fix_edits: partsOfKind(parts, "edit").map(({ path }) => path),
    fix_steps: partsOfKind(parts, "step").map(({ cmd, dir }) => cdPrefix(failed.dir, dir ?? failed.dir) + cmd),
    fix_moved: partsOfKind(parts, "move")[0]?.phrase ?? null,
  };
}

/** Its edits as one patch, and why that is not whole. */
export function patchOf({ parts, given }: Fix): { patch: string; patch_gap: PatchGap | null } {
  const edits = partsOfKind(parts, "edit");
  const gap = edits.find((edit) => edit.gap)?.gap ?? null;
  return { patch: edits.map(({ patch }) => patch).join(""), patch_gap: given?.gap ?? gap };
}

/** `python3` for `python`, or quotes around a pattern, whatever the command works on. */
function isRespelling(part: Part): boolean {
  return part.kind === "rewrite" && !!part.named && (part.how === "quoted" || !/[/.]\D/.test(part.to.join(" ")));
}

/** Whether it would mean the same in a repository without this one's files. */
export function isPortable({ parts, retry, failed }: Fix): boolean {
  const holds = (part: Part): boolean =>
    part.kind === "step"
      ? !!part.portable && (part.dir ?? failed.dir) === failed.dir
      : isRespelling(part) || (isOfCommand(part) && !!retry.portable && retry.dir === failed.dir);
  return parts.length > 0 && parts.every(holds);
}
