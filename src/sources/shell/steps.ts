import type { Job } from "../../command/job.ts";
import { scriptJobs } from "../../command/script.ts";
import { canBeStep } from "../../command/step.ts";
import { isInPacks } from "../../packs/commands.ts";
import { directoryOf } from "../../workspace/locate.ts";
import type { Note, Notes } from "./notes.ts";
import { programFile } from "./on-path.ts";
import { before, callsIn, nextAfter, plainLine } from "./typed-line.ts";

/** A function, a builtin or a loop is nothing to suggest. Like a job in the background, it may have changed anything. */
function isPasteable(job: Job, cwd: string): boolean {
  const [word = ""] = job.text.split(" ");
  const spelledOut = !/[$~'"\\]/.test(word);
  return !job.text.startsWith("sh -c ") && (!spelledOut || programFile(word, directoryOf(job, cwd)) !== undefined);
}

/** The possible steps of a line, from some place in it on. What precedes can still change directory. */
function stepsIn(line: string, from: { start: number } | undefined): Job[] {
  const earlier = from ? scriptJobs(before(line, from)).length : 0;
  return scriptJobs(line)
    .slice(earlier)
    .filter((job) => canBeStep(job) && !job.wrapped && !isInPacks("prompts", job.text));
}

/** The steps of a line that follow its last start of borg, which was handed those before it. */
function stepsAfterCalls(line: string, note: Note): Job[] {
  const last = callsIn(line, note).at(-1);
  // A function or a loop started borg, at an unknown point of the line.
  if (!last) return note.calls > 0 ? [] : stepsIn(line, undefined);
  const next = nextAfter(line, last);
  return next ? stepsIn(line, next) : [];
}

function finishedSteps(line: string, note: Note): Job[] {
  const steps = note.passed ? stepsAfterCalls(line, note) : [];
  return steps.map((job) => (isPasteable(job, note.cwd) ? job : { ...job, status: "background" }));
}

/** The steps of a line that has ended. */
export function stepsOfEnded(note: Note, notes: Notes): Job[] {
  return finishedSteps(plainLine(note, notes), note);
}

/** In `mkdir out && make`, the line is still running. The wrapper saw the status of what came before it. */
export function stepsBeforeCall(note: Note, notes: Notes): Job[] {
  const line = plainLine(note, notes);
  const calls = callsIn(line, note);
  const alike = calls.filter(({ name }) => name === notes.program);
  const own = alike.length === 1 ? alike[0] : alike.find((part) => part === calls[note.calls]);
  return own?.leads ? finishedSteps(before(line, own), note) : [];
}

/** The command that a line stays in if it never ends, or that it left in the background. */
export function serviceOf(note: Note, notes: Notes, inBackground: boolean): Job[] {
  return stepsAfterCalls(plainLine(note, notes), note)
    .filter(({ status }) => (status === "background") === inBackground)
    .slice(-1)
    .filter((job) => isPasteable(job, note.cwd));
}
