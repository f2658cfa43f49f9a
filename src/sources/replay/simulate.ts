import { type Episode, planEpisode, playEpisode } from "./episodes.ts";
import type { HistoryEvent } from "./history.ts";
import { messyTrace } from "./messy/trace.ts";
import { EPISODES, ODDS, type Preset, type TidyPreset, TRACES } from "./presets.ts";
import { Project } from "./project.ts";
import { Random } from "./random.ts";
import { type Events, Session, type Stage } from "./session.ts";

/** Monday, 5 January 2026, 09:00 UTC. */
const FIRST_MS = 1_767_603_600_000;
const HOUR_MS = 3_600_000;

function* work(session: Session, past: Episode[], { returning, weights }: TidyPreset): Generator<HistoryEvent, never> {
  const { stage } = session;
  const { random } = stage;
  for (;;) {
    const kind = random.weighted(EPISODES, (_, index) => weights[index] ?? 0);
    const episode = past.length > 0 && random.chance(returning) ? random.pick(past) : planEpisode(kind, stage);
    past.push(episode);
    yield* playEpisode(session, episode);
    if (random.chance(ODDS.compaction)) yield session.compaction();
    if (random.chance(ODDS.pause)) stage.ms += random.between(1, 30) * HOUR_MS;
  }
}

/** Two sessions take turns in one worktree, each in the middle of the other's episodes. */
function* trace(name: string, preset: TidyPreset, random: Random): Events {
  const stage: Stage = { project: new Project(preset.files, random), random, ms: FIRST_MS };
  yield { event: "trace", name, files: stage.project.files() };
  const past: Episode[] = [];
  let active = work(new Session("first", stage), past, preset);
  let waiting = work(new Session("second", stage), past, preset);
  for (let turns = 0; turns < preset.turns; ) {
    const event = active.next().value;
    yield event;
    if (event.event !== "run") continue;
    turns++;
    if (random.chance(ODDS.interleave)) [active, waiting] = [waiting, active];
  }
}

/** A synthetic history, which depends on nothing but its arguments. */
export function* simulate(corpus: string, preset: Preset | TidyPreset): Events {
  const random = new Random(preset.seed);
  for (let nth = 1; nth <= TRACES; nth++) {
    const name = `${corpus}-${preset.seed}-${nth}`;
    yield* "weights" in preset ? trace(name, preset, random) : messyTrace(name, preset, random, FIRST_MS);
  }
}
