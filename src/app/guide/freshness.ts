import { hash64 } from "../../support/hash.ts";
import { NAME } from "../../support/name.ts";
import { type Item, itemsIn } from "../../views/guide-block.ts";

const SEAL = /^<!-- .* (\w{8}) (\w{8}) -->$/;

/** What a store has to judge a block by. */
export interface View {
  /** The lines that it would write, and those that a clone with an empty store would. */
  fresh: string[];
  shared: string[];
  /** The files and tasks that some lines need, and the worktree lacks. */
  goneIn(lines: string[]): string[];
  hasWritten(sum: string): boolean;
}

/** A formatter may wrap lines, escape or respell emphasis, and renumber. */
export function sumOf(lines: string[]): string {
  return hash64(lines.join("\n").replace(/^\d+\.|^-|[\s\\*_]/gm, "")).slice(0, 8);
}

/** The items that others do not have. */
export function beyond(items: Item[], others: Item[]): Item[] {
  const known = others.map(({ advice }) => sumOf([advice]));
  return items.filter(({ advice }) => !known.includes(sumOf([advice])));
}

function sourcesOf(lines: string[], { shared, goneIn }: View): string {
  return sumOf([...itemsIn(shared).map(({ advice }) => advice), ...goneIn(lines)]);
}

/** A block's first line: a sum of its lines, and one of all that any clone can know about them. */
export function sealOf(view: View): string {
  return `<!-- \`${NAME} guide --write\` replaces this block. ${sumOf(view.fresh)} ${sourcesOf(view.fresh, view)} -->`;
}

function saysTheSame(a: Item[], b: Item[]): boolean {
  const stepsOf = (items: Item[]): string => sumOf(items.flatMap(({ isStep, advice }) => (isStep ? advice : [])));
  return beyond(a, b).length + beyond(b, a).length === 0 && stepsOf(a) === stepsOf(b);
}

/**
 * Whether a block still holds. Another store than its writer's, as in CI, cannot derive what the writer knew alone. It
 * takes that on trust, unless it knows better, or the shared records or the files have changed and now disagree.
 */
export function isCurrent([seal = "", ...lines]: string[], view: View): boolean {
  const [, sum, sources] = SEAL.exec(seal) ?? [];
  const [old, fresh, shared] = [lines, view.fresh, view.shared].map(itemsIn) as [Item[], Item[], Item[]];
  const marked = old.filter(({ untried }) => untried);
  const hasWorked =
    beyond(
      marked,
      fresh.filter(({ untried }) => !untried),
    ).length < marked.length;
  if (sum !== sumOf(lines) || hasWorked) return false;
  if (saysTheSame(old, fresh)) return true;

  const [learned, refuted] = [beyond(fresh, shared), beyond(shared, fresh)];
  if (view.hasWritten(sum) || beyond(learned, old).length > 0 || beyond(refuted, old).length < refuted.length)
    return false;
  const agrees = beyond(shared, old).length + beyond(marked, shared).length + view.goneIn(lines).length === 0;
  return agrees || sources === sourcesOf(lines, view);
}
