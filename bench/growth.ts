import type { Case, Stage } from "./case.ts";
import type { Scene } from "./scene.ts";
import { compare } from "./timing.ts";

const MB = 1024 * 1024;
const LIST_MB = 200;
const USUAL_SCARS = 2000;
const USUAL_REPOSITORIES = 7.5;

/** A command in a store of ten times the usual size, against the usual one. */
function command(what: string, words: string[], fill: (scene: Scene, times: number) => Scene, mostMb?: number): Case {
  async function measure({ scene }: Stage): ReturnType<Case["measure"]> {
    const [large, usual] = [fill(scene(), 10), fill(scene(), 1)];
    const times = await compare(3, large.timed([large.binary, ...words]), usual.timed([usual.binary, ...words]));
    const peak = large.peakMb(...words);
    const remark = `peak ${peak.toFixed(0)} MB${mostMb ? ` of ${mostMb}` : ""} against ${usual.peakMb(...words).toFixed(0)}`;
    return { ...times, remark, missed: !(peak < (mostMb ?? Number.POSITIVE_INFINITY)) };
  }
  return { what: `${words.join(" ")} ${what}, against a tenth of that`, target: 10, measure };
}

const scars = (scene: Scene, times: number): Scene => scene.withScars(times * USUAL_SCARS);
const repositories = (scene: Scene, times: number): Scene =>
  scene.withScars(USUAL_SCARS).withCopiesOfMemory(times * USUAL_REPOSITORIES);
const journal = (scene: Scene, times: number): Scene => scene.withJournal(times * 0.8 * MB);

/** An agent runtime's log in which each action fails twice. */
function events(scene: Scene, times: number): Scene {
  const twice = (): string =>
    `${JSON.stringify({ kind: "action_failed", action_id: crypto.randomUUID() })}\n`.repeat(2);
  scene.write("../events.jsonl", Array.from({ length: times * 50_000 }, twice).join(""));
  return scene;
}

export const GROWTH_CASES: Record<string, Case> = {
  "scars-x10": {
    what: "a hint among 20,000 scars, against 2,000",
    target: 1.15,
    measure: ({ scene }) => compare(30, scars(scene(), 10).untilHint(), scars(scene(), 1).untilHint()),
  },
  "journal-x10": {
    what: "a pass that learns with 8 MB of earlier runs, against 0.8 MB",
    target: 2,
    measure: ({ scene }) => compare(30, journal(scene(), 10).learning(), journal(scene(), 1).learning()),
  },
  "steps-x10": {
    what: "a pass that learns with 8 MB of steps since its failure, against one step",
    target: 2,
    measure: ({ scene }) => compare(15, scene().learningAfterSteps(8 * MB), scene().learningAfterSteps(0)),
  },
  "open-x10": {
    what: "a new failure after 1,000 others were left open, against 100",
    target: 2,
    measure: ({ scene }) =>
      compare(30, scene().withOpenFailures(1000).newFailure(), scene().withOpenFailures(100).newFailure()),
  },
  "untracked-x10": {
    what: "a pass that learns among 20,000 untracked files, against 2,000",
    measure: ({ scene }) =>
      compare(10, scene().withFiles(20_000, false).learning(), scene().withFiles(2000, false).learning()),
  },
  "list-x10": command("with 150,000 records", ["list", "--all"], repositories, LIST_MB),
  "json-x10": command("with 150,000 records", ["list", "--all", "--json"], repositories, LIST_MB),
  "doctor-x10": command("with 150,000 records", ["doctor"], repositories, LIST_MB),
  "export-x10": command("with 20,000 scars", ["export"], scars, LIST_MB),
  "brief-x10": command("with 20,000 scars", ["brief"], scars, LIST_MB),
  "show-x10": command("with 20,000 scars", ["show", "last"], (scene, times) => scars(scene, times).withHint(), LIST_MB),
  "log-x10": command("of a million events", ["diagnose", "--json", "../events.jsonl"], events, LIST_MB),
  "stats-x10": command("with a journal of 8 MB", ["stats"], journal, LIST_MB),
};
