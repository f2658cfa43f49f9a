import type { Job } from "../../command/job.ts";
import { scriptJobs } from "../../command/script.ts";
import { canBeStep } from "../../command/step.ts";
import { isInPacks } from "../../packs/commands.ts";
import { directoryOf } from "../../workspace/locate.ts";
import type { Note, Notes } from "./notes.ts";
import { programFile } from "./on-path.ts";
import { before, callsIn, nextAfter, plainLine } from "./typed-line.ts";

/** How far a clock that counts seconds can be from the truth. */
const SLACK_MS = 2000;

/** Commands of one line that may have changed something. */
export interface Step {
  jobs: Job[];
  cwd: string;
  end: number;
  /** borg has been started since, and was handed them then. */
  handed: boolean;
}

/** A function, a builtin or a loop is nothing to suggest. Like a job in the background, it may have changed anything. */
function isPasteable(job: Job, cwd: string): boolean {
  const [word = ""] = job.text.split(" ");
  const spelledOut = !/[$~'"\\]/.test(word);
  return !job.text.startsWith("sh -c ") && (!spelledOut || programFile(word, directoryOf(job, cwd)) !== undefined);
}

/** The possible steps of a line that passed, from some place in it on. What precedes can still change directory. */
function stepsIn(line: string, from: { start: number } | undefined, cwd: string): Job[] {
  const earlier = from ? scriptJobs(before(line, from)).length : 0;
  return scriptJobs(line)
    .slice(earlier)
    .filter((job) => canBeStep(job) && !job.wrapped && !isInPacks("prompts", job.text))
    .map((job) => (isPasteable(job, cwd) ? job : { ...job, status: "background" }));
}

/** The steps of a line that follow its last start of borg, which was handed those before it. */
function stepsAfterCalls(line: string, { cwd, passed, calls }: Omit<Note, "end" | "coarse">, notes: Notes): Job[] {
  if (!passed || !line || !cwd) return [];
  const last = callsIn(line, notes).at(-1);
  // A function or a loop started borg, at an unknown point of the line.
  if (!last) return calls > 0 ? [] : stepsIn(line, undefined, cwd);
  const next = nextAfter(line, last);
  return next ? stepsIn(line, next, cwd) : [];
}

/** In `./gen.sh && make`, the line is still running. The wrapper saw the status of what came before it. */
function stepsOfRunningLine(notes: Notes): Job[] {
  const { call } = notes;
  const line = plainLine(call.text, notes);
  const calls = callsIn(line, notes);
  const alike = calls.filter(({ name }) => name === call.program);
  const own = alike.length === 1 ? alike[0] : alike.find((part) => part === calls[call.calls]);
  return own?.leads ? stepsAfterCalls(before(line, own), call, notes) : [];
}

/** The steps in a shell's notes, the oldest first. `now` is when borg was started. */
export function stepsOf(notes: Notes, now: number): Step[] {
  const steps: Step[] = [{ jobs: stepsOfRunningLine(notes), cwd: notes.call.cwd, end: now, handed: false }];
  let handed = notes.call.calls > 0;
  for (const note of notes.lines.toReversed()) {
    const line = plainLine(note.text, notes);
    // A coarse time cannot tell on which side of a run a line was, but the order of the notes can.
    const time = note.coarse ? note.end + (handed ? -SLACK_MS : SLACK_MS) : note.end;
    const end = Number.isNaN(time) && !handed ? now : Math.min(time, now);
    steps.unshift({ jobs: stepsAfterCalls(line, note, notes), cwd: note.cwd, end, handed });
    handed ||= note.calls > 0 || callsIn(line, notes).length > 0;
  }
  return steps.filter(({ jobs, end }) => jobs.length > 0 && !Number.isNaN(end));
}
