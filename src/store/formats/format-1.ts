import { typedWords } from "../../command/words.ts";
import { MOST_PARTS } from "../../learning/advice/advice.ts";
import { withTrackOfEpisodes } from "../../learning/advice/scar.ts";
import { type Change, withoutCd } from "../../learning/fix/change.ts";
import type { FixSummary } from "../../learning/fix/fix.ts";
import { blankFix, type Fix } from "../../learning/fix/fix.ts";
import { countOf } from "../../learning/fix/kinds.ts";
import type { Edit, Part, PatchGap } from "../../learning/fix/part.ts";
import type { Scar } from "../../learning/records.ts";
import { rewritesOf, type WordLists } from "./format-2.ts";

/** A fix as one flat conclusion: in a store of format 1, in a shared line of format 1, and from other programs. */
interface FlatFix extends FixSummary {
  change: Change | null;
  patch: string;
  patch_gap: PatchGap | null;
  portable: boolean;
  /** The file that the error was in, if an edit only helps there. */
  local_to: string | null;
  /** Set if the command is a replacement, to be made to another day's command. */
  rewrite?: WordLists;
}

export type FlatScar = Omit<Scar, "episodes" | "track" | "advice" | "family" | "rules" | "local" | "correction"> &
  FlatFix;

export function isEmpty({ fix_cmd, fix_edits, fix_steps, fix_moved }: FixSummary): boolean {
  return fix_cmd === null && fix_moved === null && fix_edits.length === 0 && fix_steps.length === 0;
}

function commandParts({ change, rewrite }: Partial<FlatFix>, failedCmd: string, text: string): Part[] {
  const words = rewrite ?? { from: typedWords(failedCmd), to: typedWords(text) };
  const whole: Part = { kind: "rewrite", ...words };
  if (!change) return [rewritesOf(words, !!rewrite).length === 1 ? (rewritesOf(words, !!rewrite)[0] as Part) : whole];
  const { from, to, settings } = change;
  const isOtherwise = !!rewrite || from.launcher !== to.launcher || from.flags.join() !== to.flags.join();
  const parts: Part[] = [
    ...settings.map((setting): Part => ({ kind: "variable", ...setting })),
    ...(isOtherwise ? rewritesOf(words, !!rewrite) : []),
    ...(from.dir === to.dir ? [] : [{ kind: "directory" as const, dir: to.dir }]),
  ];
  return parts.length > 0 ? parts : [whole];
}

/** git quotes a name that is not plain ASCII, with its bytes in octal. */
function isPatchOf(piece: string, path: string): boolean {
  const octal = (byte: string): string => `\\${byte.charCodeAt(0).toString(8)}`;
  const quoted = JSON.stringify(Buffer.from(`a/${path}`).toString("latin1")).replace(/[\x80-\xff]/g, octal);
  return piece.startsWith(`diff --git a/${path} b/`) || piece.startsWith(`diff --git ${quoted} `);
}

/** One patch as each file's own. The pieces, in the files' order, are always the patch again. */
function editsOf({ fix_edits, patch = "", patch_gap = null }: FixSummary & Partial<FlatFix>): Edit[] {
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
function fixOfFlat(flat: FixSummary & Partial<FlatFix>, about: Pick<Scar, "ms" | "shape" | "failed_cmd">): Fix {
  const { change = null, fix_cmd, fix_steps, fix_moved } = flat;
  const { failed, retry, ...blank } = blankFix(about);
  const portable = flat.portable ? ({ portable: true } as const) : {};
  const text = withoutCd(fix_cmd ?? about.failed_cmd, change);
  return {
    ...blank,
    failed: { ...failed, dir: change?.from.dir ?? ".", file: flat.local_to || null },
    retry: { ...retry, text, dir: change?.to.dir ?? ".", ...portable },
    parts: [
      ...(fix_cmd ? commandParts(flat, about.failed_cmd, text) : []),
      ...fix_steps.map((cmd): Part => ({ kind: "step", cmd, dir: null, ...portable })),
      ...editsOf(flat),
      ...(fix_moved ? [{ kind: "move" as const, phrase: fix_moved }] : []),
    ],
    given: { gap: flat.patch_gap ?? null },
  };
}

/** The scar whose episodes are this record's fix and each of its earlier ones. */
export function scarOfFlat(flat: FlatScar, ended: Fix["ended"] = "passed"): Scar {
  const { fix_cmd, fix_edits, fix_steps, fix_moved, change, patch, patch_gap, portable, local_to, rewrite, ...rest } =
    flat;
  const local = local_to !== null;
  const earlier = flat.earlier.map((fix) =>
    fixOfFlat({ ...fix, local_to: local ? (fix.fix_edits[0] ?? null) : null }, { ...flat, ms: fix.ms }),
  );
  const mark = flat.origin === "own" ? {} : ({ foreign: true } as const);
  const episodes = (isEmpty(flat) ? [] : [{ ...fixOfFlat(flat, flat), ended }, ...earlier]).map((fix) => ({
    ...fix,
    ...mark,
  }));
  // The counts of a noisy conclusion are those of the whole, and tell none of its parts apart.
  const parts = episodes[0]?.parts ?? [];
  return withTrackOfEpisodes({ ...rest, local, episodes }, countOf(parts) <= MOST_PARTS ? parts : []);
}
