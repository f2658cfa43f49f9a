/** Past this many edits, most are beside the point. */
const MANY_EDITS = 20;
const PROSE = /\.(?:md|rst|adoc|lock)$|(?:^|\/)(?:docs?\/|LICENSE|CHANGELOG|package-lock\.json)/;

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
  const name = path.slice(path.lastIndexOf("/") + 1);
  const words = clues.split(/[^\w.-]+/);
  return words.includes(name) || words.includes(name.replace(/\.\w+$/, "")) ? files.length : Number.POSITIVE_INFINITY;
}

/** Files that the output names come first, then code, then prose. */
export function likeliestFirst(paths: string[], mentions: Mentions): string[] {
  return paths
    .map((path) => ({ path, order: Math.min(rank(path, mentions), PROSE.test(path) ? 2e6 : 1e6) }))
    .sort((a, b) => a.order - b.order)
    .map(({ path }) => path);
}

/** The edits that count towards a fix, the likeliest first. */
export function editsThatCount(paths: string[], mentions: Mentions): string[] {
  const named = paths.length > MANY_EDITS ? paths.filter((path) => Number.isFinite(rank(path, mentions))) : paths;
  return likeliestFirst(named.toSorted(), mentions).slice(0, MANY_EDITS);
}
