import type { Entry } from "../learning/journal.ts";

/** The time during which one error stood in one worktree. */
export interface Spell {
  fp: string;
  shape: string;
  error_line: string;
  /** When its first failure ended. */
  start: number;
  /** The time from then to the end of the pass. Without a pass, only the time that its failing runs took is known. */
  cost: number;
  failures: number;
  hinted: boolean;
  ending: "fixed" | "flaky" | "open";
}

export function showedHint({ hint, untold }: Entry): boolean {
  return hint !== undefined && !untold;
}

/** `openMs` is how long a failure stays open. */
export function spellsIn(entries: Entry[], openMs: number): Spell[] {
  const spells: Spell[] = [];
  const open = new Map<string, Map<string, Spell>>();
  for (const entry of entries) {
    const { tree, shape, ms, outcome, error_line, closed = [] } = entry;
    const ofShape = open.get(`${tree} ${shape}`) ?? new Map<string, Spell>();
    open.set(`${tree} ${shape}`, ofShape);
    for (const { fp, flaky } of closed) {
      const spell = ofShape.get(fp);
      if (spell) Object.assign(spell, { cost: ms - spell.start, ending: flaky ? "flaky" : "fixed" });
      ofShape.delete(fp);
    }
    const [fp] = entry.fps ?? [];
    if (outcome !== "fail" || entry.kind !== "error" || !fp || !error_line) continue;
    let spell = ofShape.get(fp);
    if (!spell || ms - spell.start >= openMs) {
      spell = { fp, shape, error_line, start: ms, cost: 0, failures: 0, hinted: false, ending: "open" };
      spells.push(spell);
      ofShape.set(fp, spell);
    }
    spell.failures++;
    spell.cost += ms - entry.start;
    spell.hinted ||= showedHint(entry);
  }
  return spells;
}
