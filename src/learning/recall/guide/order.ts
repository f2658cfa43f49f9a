import type { Tip } from "./tip.ts";

/** One command of the set-up, with the tips that have it, the oldest first. */
interface Stage {
  command: string;
  tips: Tip[];
  /** The commands that must come before it. */
  after: Set<string>;
}

function stagesOf(tips: Tip[]): Stage[] {
  const stages = new Map<string, Stage>();
  for (const tip of tips.toSorted((a, b) => a.since - b.since)) {
    const earlier = tips.filter(({ next }) => next.includes(tip.key)).flatMap(({ commands }) => commands);
    for (const [nth, command] of tip.commands.entries()) {
      const stage = stages.get(command) ?? { command, tips: [], after: new Set() };
      stage.tips.push(tip);
      for (const other of [...earlier, ...tip.commands.slice(0, nth)]) if (other !== command) stage.after.add(other);
      stages.set(command, stage);
    }
  }
  return [...stages.values()];
}

/**
 * One tip for each command of the set-up, in the order in which their errors gave way to each other. Where that does not
 * decide, or goes round in a circle, what was learned first comes first.
 */
export function inSetupOrder(tips: Tip[]): Tip[] {
  const left = stagesOf(tips);
  const ordered: Tip[] = [];
  while (left.length > 0) {
    const ready = left.findIndex(({ after }) => !left.some(({ command }) => after.has(command)));
    const [{ command, tips: all }] = left.splice(Math.max(0, ready), 1) as [Stage];
    // The error that it cured by itself says best what it is for.
    const rank = ({ untried, commands, sessions }: Tip): number =>
      1000 * Number(!untried) + 100 * Number(commands.length === 1) + sessions.length;
    const best = all.reduce((a, b) => (rank(b) > rank(a) ? b : a));
    ordered.push({ ...best, commands: [command], note: best.commands.at(-1) === command ? best.note : null });
  }
  return ordered;
}
