import { baseName } from "../../support/base-name.ts";

/** An episode lists this many edits. */
const MOST_EDITS = 20;
const PROSE = /\.(?:md|rst|adoc|lock)$|(?:^|\/)(?:docs?\/|LICENSE|CHANGELOG|package-lock\.json)/;
const LANGUAGES = [/\.pyi?$/, /\.[cm]?[jt]sx?$/, /\.go$/, /\.rs$/, /\.rb$/, /\.(?:java|kt|scala)$/, /\.[ch](?:c|pp)?$/];

/** Tools spell a path from the root, from a package, or from another machine's root. */
export function isSameFile(a: string, b: string): boolean {
  return a === b || a.endsWith(`/${b}`) || b.endsWith(`/${a}`);
}

/** What a failure's output says about files. */
export interface Mentions {
  /** The innermost frame first. */
  files: string[];
  clues: string;
}

function rank(path: string, { files, clues }: Mentions): number {
  const exact = files.indexOf(path);
  const at = exact >= 0 ? exact : files.findIndex((file) => isSameFile(file, path));
  if (at >= 0) return at;
  const name = baseName(path);
  const words = clues.split(/[^\w.-]+/);
  return words.includes(name) || words.includes(name.replace(/\.\w+$/, "")) ? files.length : Number.POSITIVE_INFINITY;
}

export function isNamed(path: string, mentions: Mentions): boolean {
  return Number.isFinite(rank(path, mentions));
}

/** Whether a file is code in another language than all the code that the output names. */
export function isForeign(path: string, { files }: Pick<Mentions, "files">): boolean {
  const spoken = LANGUAGES.filter((language) => files.some((file) => language.test(file)));
  return spoken.length > 0 && LANGUAGES.some((language) => language.test(path) && !spoken.includes(language));
}

function rankByKind(path: string, mentions: Mentions): number {
  return PROSE.test(path) ? 3e6 : isForeign(path, mentions) ? 2e6 : 1e6;
}

/** Files that the output names come first, then code, then code in other languages, then prose. */
export function likeliestFirst(paths: string[], mentions: Mentions): string[] {
  return paths
    .map((path) => ({ path, order: Math.min(rank(path, mentions), rankByKind(path, mentions)) }))
    .sort((a, b) => a.order - b.order)
    .map(({ path }) => path);
}

/** The edits that an episode has room for: the likeliest of those made since the error last showed, then the others. */
export function editsToList(paths: string[], mentions: Mentions, isRecent: (path: string) => boolean): string[] {
  const sorted = likeliestFirst(paths.toSorted(), mentions);
  return [...sorted.filter(isRecent), ...sorted.filter((path) => !isRecent(path))].slice(0, MOST_EDITS);
}
