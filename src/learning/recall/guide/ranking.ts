import { isTrueOf, type Machine } from "./machine.ts";
import { type Files, goneFrom } from "./needs.ts";
import type { Tip } from "./tip.ts";

/** What a tip is checked against before it is said. */
export interface Surroundings {
  files: Files;
  machine: Machine;
}

/** The tips that teach one lesson, the one that speaks for them, and how many sessions have met their errors. */
export interface Group {
  tip: Tip;
  all: Tip[];
  sessions: number;
}

export function likeliestFirst(a: Tip, b: Tip): number {
  return b.sessions.length + Number(b.recurs) - a.sessions.length - Number(a.recurs) || b.ms - a.ms;
}

export function sessionsOf(tips: Tip[]): number {
  return new Set(tips.flatMap(({ sessions }) => sessions)).size;
}

function lessonKey({ mends, contrast, commands, key, note }: Tip): string {
  if (contrast?.kind === "fact") return contrast.fact.kind === "missing" ? `no ${contrast.fact.program}` : "zsh";
  if (contrast?.kind === "astray") return contrast.kind;
  if (note) return key;
  const isLeftOut = contrast && "from" in contrast && (contrast.kind === "inside" || !contrast.to);
  return mends ? `mends ${mends}` : [...commands, isLeftOut ? contrast.from : ""].join("\n").replaceAll(" ./", " ");
}

function doubtsAbout({ untried, briefOnly, mayPass, weak }: Tip): number {
  return [untried, briefOnly, mayPass, weak].reduce((sum: number, doubt) => 2 * sum + Number(!!doubt), 0);
}

function groupOf(all: Tip[]): Group {
  const [tip] = all.toSorted((a, b) => doubtsAbout(a) - doubtsAbout(b) || likeliestFirst(a, b)) as [Tip];
  return { tip, all, sessions: Math.max(sessionsOf(all), all.some(({ recurs }) => recurs) ? 2 : 1) };
}

function isStillTrue({ needs, checked, contrast }: Tip, { files, machine }: Surroundings): boolean {
  if (contrast?.kind === "fact") return !checked || isTrueOf(contrast.fact, machine);
  return goneFrom(needs, files).length === 0;
}

/** The lessons that are still true, the likeliest to be needed first: by the number of sessions that met their errors. */
export function rankedLessons(tips: Tip[], around: Surroundings): Group[] {
  const holding = tips.filter((tip) => isStillTrue(tip, around));
  return [...Map.groupBy(holding, lessonKey).values()]
    .map(groupOf)
    .filter(({ tip, sessions }) => !tip.slip || sessions > 1)
    .sort((a, b) => b.sessions - a.sessions || doubtsAbout(a.tip) - doubtsAbout(b.tip) || b.tip.ms - a.tip.ms);
}

/** `uv run --with a --with b pytest` says all that `uv run --with a pytest` does. `npm i` and `cd web && npm i` are two. */
function says(command: string, other: string): boolean {
  const [words, others] = [command.split(" "), other.split(" ")];
  return words.includes("cd") === others.includes("cd") && others.every((word) => words.includes(word));
}

/** Without the lessons that earlier ones have said. */
export function withoutRepeats(groups: Group[]): Group[] {
  const kept: Group[] = [];
  for (const group of groups) {
    const { commands, contrast, note, section } = group.tip;
    const said = kept.flatMap(({ tip }) => tip.commands);
    const isSaid = (command: string): boolean =>
      section === "setup" ? said.includes(command) : said.some((each) => says(each, command));
    const isRepeat = !contrast && !note && commands.every(isSaid);
    if (!isRepeat) kept.push(group);
  }
  return kept;
}
