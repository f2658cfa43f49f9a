import type { Advice } from "../../advice/advice.ts";
import { evidenceIn } from "../../advice/evidence.ts";
import { isDegraded } from "../../advice/trust.ts";
import { cdPrefix, withoutCd } from "../../fix/change.ts";
import { isOfCommand } from "../../fix/kinds.ts";
import { keyOf, keys, type Listed, type MemoryRecord, type Protocol, type Scar } from "../../records.ts";
import { isSayable, isTemporary, leavesRepository } from "./gist.ts";
import { habitLesson } from "./habit.ts";
import { errorOfFact, factLesson, factOf } from "./machine.ts";
import { needsOfFailure, needsOfLine } from "./needs.ts";
import { stepsLesson } from "./steps.ts";
import { type Lesson, lastingAdvice, type Tip } from "./tip.ts";
import { isUnneeded, watchOf } from "./unneeded.ts";

const ERROR_KEPT = 300;

function fixLesson(scar: Scar, advice: Advice): Lesson | undefined {
  const evidence = evidenceIn(advice, scar);
  const lessons = [
    ...(advice.parts.some(({ kind }) => kind === "step") ? [stepsLesson(scar, advice, evidence)] : []),
    ...(advice.parts.some(isOfCommand) ? [habitLesson(scar, advice, evidence)] : []),
  ];
  const [first, second] = lessons;
  if (!first || lessons.includes(undefined)) return undefined;
  return second ? { ...first, ...second, commands: [...first.commands, ...second.commands] } : first;
}

/** A path outside the repository holds only on this machine, and a temporary one hardly that. */
function placed(lesson: Lesson | undefined): Lesson | undefined {
  if (!lesson?.commands.every(isSayable)) return undefined;
  const said = [...lesson.commands, lesson.contrast && "from" in lesson.contrast ? lesson.contrast.from : ""];
  if (!said.some(leavesRepository)) return lesson;
  return { ...lesson, section: "machine", ...(said.some(isTemporary) ? { slip: true } : {}) };
}

function needsIn(lines: string[]): string[] {
  return [...new Set(lines.flatMap(needsOfLine))];
}

function scarTip(scar: Scar): Tip | undefined {
  const advice = lastingAdvice(scar);
  const fact = advice && factOf(scar, advice);
  const lesson = fact ? factLesson(fact) : advice && placed(fixLesson(scar, advice));
  // A stranger's deletion is not offered unasked.
  if (lesson?.briefOnly && advice?.foreign) return undefined;
  // A note beside an edit is about that edit.
  if (!lesson && (!scar.note || scar.local)) return undefined;
  const seen = (need: string): boolean => !scar.unseen?.includes(need);
  const about = advice && lesson && !fact ? needsOfFailure(advice) : [];
  // Where the error is that a file is missing, the fix does without it.
  const isRun = (need: string): boolean => !lesson?.contrast || needsIn(lesson.commands).includes(need);
  const watch = advice && lesson && watchOf(scar, advice);
  return {
    ...(lesson ?? { section: "habits", commands: [] }),
    key: keyOf(scar),
    id: scar.id,
    error_line: fact ? errorOfFact(fact) : scar.error_line.slice(0, ERROR_KEPT).toWellFormed(),
    note: scar.note,
    untried: lesson ? !!advice?.foreign && scar.origin !== "own" : scar.origin !== "own",
    shared: scar.origin !== "own",
    sessions: scar.met_in ?? [],
    recurs: !!scar.recurs || (!scar.met_in && scar.successes > 1),
    since: Math.min(scar.ms, ...scar.episodes.map(({ ms }) => ms)),
    ms: scar.ms,
    next: (scar.gave_way_to ?? []).map(keys.scar),
    needs: needsIn(lesson?.commands ?? []).filter((need) => seen(need) && !about.includes(need)),
    about: about.filter((need) => seen(need) && isRun(need)),
    // A colleague's machine, or one that was recorded, may not be this one.
    ...(fact && (scar.confirmed || scar.origin !== "own") ? { checked: true } : {}),
    ...(watch ? { watch } : {}),
  };
}

function protocolTip(protocol: Protocol): Tip | undefined {
  const { cmd, change, scope, id, origin, ms, successes } = protocol;
  const words = withoutCd(cmd, change).split(" ");
  const command = cdPrefix(".", change?.to.dir ?? ".") + words.filter((word) => !scope.includes(word)).join(" ");
  const lesson = protocol.proven ? placed({ section: "habits", commands: [command] }) : undefined;
  const [untried, needs] = [origin !== "own", needsOfLine(command)];
  const history = { sessions: [], recurs: successes > 1, since: ms, ms, next: [] };
  const record = { key: keyOf(protocol), id, error_line: "", note: null, untried, shared: untried };
  return lesson && { ...lesson, ...record, ...history, needs, about: [], cures: protocol.fps };
}

/** Whether a record has been seen not to hold here, so that a shared one for the same error is not said either. */
export function isRefuted(record: MemoryRecord): boolean {
  return (
    isDegraded(record) || (record.kind === "scar" ? isUnneeded(record) : record.kind === "protocol" && record.retired)
  );
}

/** What a record teaches in advance, if anything. */
export function tipOf(record: Listed): Tip | undefined {
  if (isRefuted(record)) return undefined;
  return record.kind === "scar" ? scarTip(record) : protocolTip(record);
}
