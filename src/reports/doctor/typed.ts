import { isIgnored } from "../../command/ignored.ts";
import type { Job } from "../../command/job.ts";
import { takeLaunchers } from "../../command/launchers.ts";
import { mainJob } from "../../command/parse.ts";
import { scriptJobs } from "../../command/script.ts";
import { typedWords } from "../../command/words.ts";
import { secretMask } from "../../secrets/mask.ts";
import type { Settings } from "../../settings/settings.ts";
import { HAZARDS } from "../../sources/shell/hazards.ts";
import type { Note, Notes } from "../../sources/shell/notes.ts";
import { programFile } from "../../sources/shell/on-path.ts";
import { isPrivate, plainLine } from "../../sources/shell/typed-line.ts";
import { INTERPRETERS, namesOf, wrapListOf } from "../../sources/shell/wrap-list.ts";
import { isBorg, NAME } from "../../support/name.ts";
import { isOn } from "../../support/switches.ts";
import { quotedCommand } from "../../views/wording.ts";
import type { Check } from "./check.ts";

const SUBJECT = "typed";
const LINES_SHOWN = 5;
const PREFIX = `type \`${NAME} run --\` in front`;

/** Why a command was not observed, and what would change that. Without a remedy, nothing is amiss. */
type Reason = [why: string, remedy?: string];

function isLaunched({ text }: Job): boolean {
  const words = typedWords(text).map((word) => ({ text: word, value: word }));
  return takeLaunchers(words).words.length < words.length;
}

function whyBare(shell: string): string {
  const hazard = Object.keys(process.env).find((name) => HAZARDS.some((start) => name.startsWith(start)));
  if (hazard) return `${hazard} would also act on ${NAME}`;
  return `${NAME} would show in that place of a ${shell} line, or under that \`ulimit\``;
}

function whyNotWrapped(word: string, job: Job, note: Note, { shell }: Notes, settings: Settings): Reason {
  const list = wrapListOf(settings);
  const isIn = (names: string[]): boolean => namesOf(word).some((name) => names.includes(name));
  if (isIn(list.never))
    return ["it is listed in `wrapNever`", `run \`${NAME} watch ${namesOf(word)[0]}\`, or ${PREFIX}`];
  if (note.functions.includes(word)) return ["it is a function of yours", `call \`${NAME} run --\` in it`];
  if (job.role === "look") {
    const isInterpreter = isIn(INTERPRETERS.map(({ name }) => name));
    return [isInterpreter ? "it was given no script or module" : "it only looks around"];
  }
  if (isLaunched(job) && !isIn([...list.runners, ...list.interpreters]))
    return [`${quotedCommand(word)} starts the program, which the shell cannot wrap then`, PREFIX];
  if (!programFile(word, note.cwd)) return ["the shell found no such program", `install it, or ${PREFIX}`];
  if (word.includes("/") && shell === "fish") return ["fish cannot wrap a path", PREFIX];
  if (isIn([...list.runners, ...list.interpreters])) return [whyBare(shell), PREFIX];
  const [path, other] = [
    `it is no script of this repository, or ${whyBare(shell)}`,
    isIn(list.clients) ? "only some of its commands are on the list" : "it is not on the list",
  ];
  const why = word.includes("/") && list.scripts ? path : other;
  return [`${why}, so it counts only as a step`, `run \`${NAME} watch ${namesOf(word)[0]}\`, or ${PREFIX}`];
}

function whyNotObserved(word: string, job: Job, note: Note, notes: Notes, settings: Settings): Reason | undefined {
  const startedBorg = job.wrapped || note.wrapped.includes(word) || (note.functions.includes(word) && note.calls > 0);
  if (!startedBorg) return whyNotWrapped(word, job, note, notes, settings);
  if (isOn("BORG_DISABLE")) return ["BORG_DISABLE is set", "unset it"];
  return isIgnored(job, settings.ignore) ? ["it is listed in `ignore`", "take it off that list"] : undefined;
}

function lineCheck(note: Note, notes: Notes, settings: Settings): Check[] {
  if (note.text && isPrivate(note, notes)) {
    const why = /^\s/.test(note.text)
      ? "it started with a space"
      : "it stayed out of the history, as do lines that start with a space";
    return [{ subject: SUBJECT, state: "ok", text: `a line was not observed: ${why}` }];
  }
  const line = plainLine(note, notes);
  const jobs = scriptJobs(line || note.commands.join("\n"));
  // Of a loop or a subshell, only the programs that were wrapped are known.
  const job = mainJob(
    jobs.flatMap((each) => (each.text.startsWith("sh -c ") ? scriptJobs(note.wrapped.join("\n")) : each)),
  );
  const [own] = typedWords(job?.text ?? "");
  if (!job || !own || isBorg(own)) return [];
  // bash has not read most lines back, so any of them may have started with a space.
  const shown = quotedCommand(line ? secretMask(process.env, line)(job.text) : own, 60);
  const [why, remedy] = whyNotObserved(own, job, note, notes, settings) ?? [];
  const text = why ? `${shown} was not observed: ${why}` : `${shown} was observed`;
  return [remedy ? { subject: SUBJECT, state: "note", text, remedy } : { subject: SUBJECT, state: "ok", text }];
}

/** Whether each of the last lines of the shell that started borg was observed. */
export function typedChecks(notes: Notes, settings: Settings): Check[] {
  return notes.ended.flatMap((note) => lineCheck(note, notes, settings)).slice(-LINES_SHOWN);
}

/** For a terminal whose shell handed over no notes. */
export const UNLOADED: Check = {
  subject: SUBJECT,
  state: "note",
  text: "nothing that is typed in this shell is observed, since it has not loaded the set-up",
  remedy: `open a new one after \`${NAME} setup\`, and start ${NAME} by its name`,
};
