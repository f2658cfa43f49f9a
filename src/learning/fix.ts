import { commandText } from "../command/job.ts";
import type { Rewrite } from "../command/rewrite.ts";
import { typedWords } from "../command/words.ts";
import { adviceOf } from "./advice.ts";
import { type Change, cdPrefix, without, withoutCd } from "./change.ts";
import { type Edit, type Episode, isOfCommand, type Part, type PatchGap, partsOfKind, type Step } from "./episode.ts";
import type { FixSummary, Scar } from "./records.ts";

/** Advice as one flat conclusion: the form of JSON output, of shared lines and of store format 1. */
export interface Fix extends FixSummary {
  change: Change | null;
  patch: string;
  patch_gap: PatchGap | null;
  /** It uses none of its repository's files. */
  portable: boolean;
  /** The file that the error was in, if an edit only helps there. */
  local_to: string | null;
  /** Set if the command is a replacement, to be made to another day's command. */
  rewrite?: Rewrite;
}

/** The command that ended an episode, with the variables among these parts. */
export function retryText({ retry, parts, given }: Episode): string {
  return commandText(retry, given ? [] : partsOfKind(parts, "variable"));
}

/** A step as it can be pasted in `from`. */
export function stepText({ cmd, dir }: Step, from: string): string {
  return dir === null ? cmd : cdPrefix(from, dir) + cmd;
}

export function summaryOf(episode: Episode): FixSummary {
  const { parts, failed, retry } = episode;
  const cd = retry.change ? cdPrefix(retry.change.from.dir, retry.change.to.dir) : "";
  return {
    fix_cmd: parts.some((part) => isOfCommand(part) && part.kind !== "path") ? cd + retryText(episode) : null,
    fix_edits: partsOfKind(parts, "edit").map(({ path }) => path),
    fix_steps: partsOfKind(parts, "step").map((step) => stepText(step, failed.dir)),
    fix_moved: partsOfKind(parts, "move")[0]?.phrase ?? null,
  };
}

export function isPortable({ parts, retry, failed }: Episode): boolean {
  const holds = (part: Part): boolean =>
    part.kind === "step"
      ? !!part.portable && (part.dir ?? failed.dir) === failed.dir
      : isOfCommand(part) && !!retry.portable;
  return parts.length > 0 && parts.every(holds);
}

export const NO_FIX: FixSummary = { fix_cmd: null, fix_edits: [], fix_steps: [], fix_moved: null };

export function isEmpty({ fix_cmd, fix_edits, fix_steps, fix_moved }: FixSummary): boolean {
  return fix_cmd === null && fix_moved === null && fix_edits.length === 0 && fix_steps.length === 0;
}

/** What mattered. A record that came as a conclusion stays as it was until it has an episode of its own. */
export function fixOf(scar: Scar): Fix {
  const [latest] = scar.episodes;
  const advice = latest?.given && !scar.correction ? latest : adviceOf(scar)[0];
  if (!advice) return { ...NO_FIX, change: null, patch: "", patch_gap: null, portable: false, local_to: null };
  const { parts, retry, failed, given } = advice;
  const summary = summaryOf(advice);
  const edits = partsOfKind(parts, "edit");
  const settings = partsOfKind(parts, "variable").map(({ kind: _kind, inVain: _inVain, ...setting }) => setting);
  const replaces = partsOfKind(parts, "replacement").some(({ because }) => because !== null);
  return {
    ...summary,
    change: summary.fix_cmd && retry.change ? { ...retry.change, settings } : null,
    patch: edits.map(({ patch }) => patch).join(""),
    patch_gap: advice === latest && given ? given.gap : (edits.find(({ gap }) => gap)?.gap ?? null),
    portable: isPortable(advice),
    local_to: scar.local ? (failed.file ?? "") : null,
    ...(replaces && retry.rewrite ? { rewrite: retry.rewrite } : {}),
  };
}

/** The flags and the launcher in which two invocations differ. */
export function partsOfChange({ from, to }: Omit<Change, "settings">): Part[] {
  return [
    ...(from.launcher === to.launcher ? [] : [{ kind: "launcher" as const, from: from.launcher, to: to.launcher }]),
    ...without(to.flags, from.flags).map((flag): Part => ({ kind: "flag", flag })),
    ...without(from.flags, to.flags).map((flag): Part => ({ kind: "flag", flag, dropped: true })),
  ];
}

function commandParts({ fix_cmd, change, rewrite }: Partial<Fix>, failedCmd: string): Part[] {
  if (!fix_cmd) return [];
  const { from, to } = rewrite ?? { from: typedWords(failedCmd), to: typedWords(fix_cmd) };
  const replacement: Part = {
    kind: "replacement",
    because: rewrite ? "named" : null,
    dropped: without(from, to),
    added: without(to, from),
  };
  if (!change) return [replacement];
  const parts: Part[] = [
    ...change.settings.map((setting): Part => ({ kind: "variable", ...setting })),
    ...(rewrite ? [replacement] : partsOfChange(change)),
    ...(change.from.dir === change.to.dir ? [] : [{ kind: "directory" as const, dir: change.to.dir }]),
  ];
  return parts.length > 0 ? parts : [replacement];
}

/** git quotes a name that is not plain ASCII, with its bytes in octal. */
function isPatchOf(piece: string, path: string): boolean {
  const octal = (byte: string): string => `\\${byte.charCodeAt(0).toString(8)}`;
  const quoted = JSON.stringify(Buffer.from(`a/${path}`).toString("latin1")).replace(/[\x80-\xff]/g, octal);
  return piece.startsWith(`diff --git a/${path} b/`) || piece.startsWith(`diff --git ${quoted} `);
}

/** One patch as each file's own. The pieces, in the files' order, are always the patch again. */
function editsOf({ fix_edits, patch = "", patch_gap = null }: FixSummary & Partial<Fix>): Edit[] {
  const pieces = patch.split(/^(?=diff --git )/m).filter(Boolean);
  const pieceOf = (path: string): string => pieces.find((piece) => isPatchOf(piece, path)) ?? "";
  const isSplit = fix_edits.map(pieceOf).join("") === patch;
  return fix_edits.map((path, nth) => {
    const own = isSplit ? pieceOf(path) : nth === 0 ? patch : "";
    // The gap of the whole may be in any file, unless one has no patch to account for it.
    const isWhole = isSplit && own !== "" && patch_gap === "withheld";
    return {
      kind: "edit",
      path,
      patch: own,
      gap: isWhole ? null : own === "" && isSplit ? (patch_gap ?? "withheld") : patch_gap,
    };
  });
}

/** A conclusion as an episode in which just that changed. */
export function episodeOfFix(
  fix: FixSummary & Partial<Fix>,
  about: Pick<Scar, "ms" | "shape" | "failed_cmd">,
): Episode {
  const { change = null, portable, rewrite } = fix;
  const { settings: _settings, ...invocations } = change ?? { settings: [] };
  const retryChange = "from" in invocations ? invocations : null;
  const flag = portable ? ({ portable } as const) : {};
  return {
    ms: about.ms,
    ended: "passed",
    failed: {
      cmd: about.failed_cmd,
      shape: about.shape,
      dir: change?.from.dir ?? ".",
      file: fix.local_to || null,
      files: [],
      tests: [],
      recommended: [],
    },
    retry: {
      prefix: "",
      settings: [],
      text: withoutCd(fix.fix_cmd ?? about.failed_cmd, change),
      change: retryChange,
      ...(rewrite ? { rewrite } : {}),
      ...flag,
    },
    parts: [
      ...commandParts(fix, about.failed_cmd),
      ...fix.fix_steps.map((cmd): Part => ({ kind: "step", cmd, dir: null, ...flag })),
      ...editsOf(fix),
      ...(fix.fix_moved ? [{ kind: "move" as const, phrase: fix.fix_moved }] : []),
    ],
    given: { gap: fix.patch_gap ?? null },
  };
}
