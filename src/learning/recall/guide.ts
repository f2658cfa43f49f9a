import { isBookkeeping } from "../../command/step.ts";
import { typedWords } from "../../command/words.ts";
import { type Advice, adviceOf } from "../advice/advice.ts";
import { isDegraded } from "../advice/trust.ts";
import { keyOfPart, kindOf } from "../fix/kinds.ts";
import { partsOfKind } from "../fix/part.ts";
import type { Listed, Protocol, Scar } from "../records.ts";

/** A habit is dropped once its command has passed without it in this many sessions. */
export const UNNEEDED_AFTER = 3;

export type Section = "setup" | "habits" | "machine";

/** Something to know before the error: one fix, however many errors it has cured. */
export type Tip = { section: Section; sessions: number } & (
  | { record: Scar; advice: Advice | undefined }
  | { record: Protocol; advice?: undefined }
);

/** The program that a fix does without, if its error says that there is none. */
export function missingProgram({ error_line }: Scar, { parts, failed }: Advice): string | undefined {
  const [program] = partsOfKind(parts, "rewrite").flatMap(({ from, named }) => (named ? from.slice(0, 1) : []));
  const isMissing = /command not found|: not found$|^fish: Unknown command/i.test(error_line);
  return isMissing && program && typedWords(failed.cmd).includes(program) ? program : undefined;
}

function sectionOf(scar: Scar, advice: Advice | undefined): Section {
  if (!advice) return "habits";
  if (missingProgram(scar, advice) || partsOfKind(advice.parts, "rewrite").some(({ how }) => how === "quoted"))
    return "machine";
  // A formatter or a pull is needed again and again.
  const steps = partsOfKind(advice.parts, "step");
  const isOnce = steps.every(({ shape = "", routine }) => !(routine && scar.local) && !isBookkeeping({ shape }));
  return steps.length === advice.parts.length && isOnce && !scar.local ? "setup" : "habits";
}

/** An edit or a branch switch was one day's work. */
function holdsAnyDay({ parts }: Advice): boolean {
  return parts.every((part) => kindOf(part).weight === 1 && part.kind !== "path");
}

function tipOf(record: Listed): Tip | undefined {
  if (isDegraded(record)) return undefined;
  if (record.kind === "protocol")
    return record.proven ? { record, section: "habits", sessions: record.successes } : undefined;
  const advice = (record.unneeded_in?.length ?? 0) < UNNEEDED_AFTER ? adviceOf(record).find(holdsAnyDay) : undefined;
  const sessions = record.met_in?.length ?? record.successes;
  return advice || record.note ? { record, advice, section: sectionOf(record, advice), sessions } : undefined;
}

function keyOfTip({ record, advice }: Tip): string {
  return advice ? advice.parts.map(keyOfPart).join("\n") : record.id;
}

/** What the records teach in advance, the likeliest to be needed first: by the number of sessions that met the error. */
export function tipsOf(records: Listed[]): Tip[] {
  const scars = new Set(records.flatMap((record) => (record.kind === "scar" ? record.fp : [])));
  // The scar of an error says what its protocol does, and knows better whether it still holds.
  const tips = records
    .filter((record) => record.kind === "scar" || !record.fps.some((fp) => scars.has(fp)))
    .flatMap((record) => tipOf(record) ?? []);
  const likeliestFirst = (a: Tip, b: Tip): number => b.sessions - a.sessions || b.record.ms - a.record.ms;
  return [...Map.groupBy(tips.sort(likeliestFirst), keyOfTip).values()]
    .map((alike) => ({ ...(alike[0] as Tip), sessions: alike.reduce((sum, { sessions }) => sum + sessions, 0) }))
    .sort(likeliestFirst);
}
