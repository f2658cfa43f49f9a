import { realpathSync } from "node:fs";
import { ingest } from "../../app/ingest/ingest.ts";
import { currentSession } from "../../app/session.ts";
import { contextAt } from "../../app/site.ts";
import { isIgnored } from "../../command/ignored.ts";
import { typedWords } from "../../command/words.ts";
import type { Run } from "../../learning/run.ts";
import { loadRunner } from "../../process/runner.ts";
import { MARK } from "../../support/name.ts";
import { paintFor } from "../../support/paint.ts";
import { isOn } from "../../support/switches.ts";
import { directoryOf } from "../../workspace/locate.ts";
import { Speaker } from "../wrapper/speaker.ts";
import { notStarted } from "./not-started.ts";
import type { Note, Notes } from "./notes.ts";
import { watchOffer } from "./watch-offer.ts";
import { namesOf } from "./wrap-list.ts";

const NOT_STARTED = [126, 127];

/** Speaks of a line that failed without borg: a hint if its program did not start, or else the offer to observe it. */
export async function speakOfFailure(note: Note, notes: Notes): Promise<void> {
  const ignore = (): void => {};
  const cwd = realpathSync(note.cwd);
  const exit = note.status ?? 0;
  const failure = NOT_STARTED.includes(exit) ? notStarted(note, notes) : undefined;
  const context = await contextAt(failure ? directoryOf(failure.job, cwd) : cwd, ignore, ignore);
  const { settings, store, workspace } = context;
  const runner = await loadRunner(ignore);
  const quiet = settings.quiet || isOn("BORG_QUIET");
  if (!failure) {
    const offer = !quiet && runner.isTerminal(2) && watchOffer(notes.unseen, cwd, store, settings);
    if (offer) runner.warn(`${paintFor(true)("dim", `${MARK}tip: ${offer}`)}\n`);
    return;
  }

  const { job, error } = failure;
  const isNever = namesOf(typedWords(job.text)[0] ?? "").some((name) => settings.wrapNever.includes(name));
  if (isNever || isIgnored(job, settings.ignore)) return;
  const now = Math.floor(performance.timeOrigin);
  const run: Run = {
    jobs: [job],
    cwd,
    env: process.env,
    session: currentSession(process.env),
    via: "shell",
    typed: true,
    start: now,
    end: now,
    exit,
    interrupted: false,
    output: () => error,
  };
  const speaker = new Speaker(runner, { quiet, typed: true, hasKey: notes.hasKey, root: workspace.root, store });
  ingest(run, context, (hint) => speaker.hint(hint, error) && speaker.flushAfter(() => "", false));
}
