import { typedWords, unquoted } from "../../command/words.ts";
import { similarity } from "../../learning/episodes/differences.ts";
import type { Entry } from "../../learning/journal.ts";
import type { Observed } from "../../learning/run.ts";
import type { Context } from "../context.ts";

/** A similar command is taken for a failed one's retry only if it comes this soon. Lines that only look do not count. */
const RETRIES_WITHIN = { lines: 3, ms: 10 * 60_000 };

/** For some commands of a line, the failures to which each is the nearest. */
export type Retries = Map<Observed, Recent[]>;

/** A failure `isLast` if nothing that works has been done since. */
export type Recent = Entry & { isLast: boolean };

/** The session's latest failures, each with the errors that nothing has ended since. */
function recentFailures({ attempt }: Observed, { journal }: Context): Recent[] {
  const own = journal
    .since(attempt.tree, attempt.start - RETRIES_WITHIN.ms)
    .filter(({ session, via, ms }) => session === attempt.session && via !== "log" && ms <= attempt.start);
  // The jobs of one command line end together.
  const lines = [...new Set(own.filter(({ role, fps }) => role !== "look" || fps?.length).map(({ ms }) => ms))];
  const recent = own.filter(({ ms }) => ms >= (lines.at(-RETRIES_WITHIN.lines) ?? 0));
  return recent.flatMap((entry, nth) => {
    const ended = recent.slice(nth + 1).flatMap(({ closed = [] }) => closed.map(({ fp }) => fp));
    const fps = entry.fps?.filter((fp) => !ended.includes(fp)) ?? [];
    const isLast = recent.every(({ ms, role, outcome }) => ms <= entry.ms || role === "look" || outcome === "fail");
    return fps.length > 0 ? { ...entry, fps, isLast } : [];
  });
}

/** For each recent failure, the most similar of a line's commands that ran to their end. */
export function nearestRetries(commands: Observed[], context: Context): Retries {
  const ran = commands.filter(({ unfinished }) => !unfinished);
  const failures = ran[0] && context.open.any() ? recentFailures(ran[0], context) : [];
  const wordsOf = (command: string): string[] => typedWords(command).map(unquoted);
  const nearestTo = ({ cmd, shape }: Entry): Observed => {
    const nearness = ({ attempt: { job } }: Observed): number =>
      similarity(wordsOf(cmd), wordsOf(job.text)) + Number(job.shape === shape);
    return ran.reduce((best, each) => (nearness(each) > nearness(best) ? each : best));
  };
  return Map.groupBy(failures, nearestTo);
}
