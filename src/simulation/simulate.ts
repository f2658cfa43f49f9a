import { Dice } from "./dice.ts";
import { type Episode, planEpisode, playEpisode } from "./episodes.ts";
import type { HistoryEvent } from "./history.ts";
import { messyTrace } from "./messy/trace.ts";
import { EPISODES, ODDS, type Preset, type TidyPreset, TRACES } from "./presets.ts";
import { Project } from "./project.ts";
import { type Events, Session, type Stage } from "./session.ts";

/** Monday, 5 January 2026, 09:00 UTC. */
const FIRST_MS = 1_767_603_600_000;
const HOUR_MS = 3_600_000;

function* work(session: Session, past: Episode[], { returning, weights }: TidyPreset): Generator<HistoryEvent, never> {
  const { stage } = session;
  const { dice } = stage;
  for (;;) {
    const kind = dice.weighted(EPISODES, (_, index) => weights[index] ?? 0);
    const episode = past.length > 0 && dice.chance(returning) ? dice.pick(past) : planEpisode(kind, stage);
    past.push(episode);
    yield* playEpisode(session, episode);
    if (dice.chance(ODDS.compaction)) yield session.compaction();
    if (dice.chance(ODDS.pause)) stage.ms += dice.between(1, 30) * HOUR_MS;
  }
}

/** Two sessions take turns in one worktree, each in the middle of the other's episodes. */
function* trace(name: string, preset: TidyPreset, dice: Dice): Events {
  const stage: Stage = { project: new Project(preset.files, dice), dice, ms: FIRST_MS };
  yield { event: "trace", name, files: stage.project.files() };
  const past: Episode[] = [];
  let active = work(new Session("first", stage), past, preset);
  let waiting = work(new Session("second", stage), past, preset);
  for (let turns = 0; turns < preset.turns; ) {
    const event = active.next().value;
    yield event;
    if (event.event !== "run") continue;
    turns++;
    if (dice.chance(ODDS.interleave)) [active, waiting] = [waiting, active];
  }
}

/** A synthetic history, which depends on nothing but its arguments. */
export function* simulate(corpus: string, preset: Preset | TidyPreset): Events {
  const dice = new Dice(preset.seed);
  for (let nth = 1; nth <= TRACES; nth++) {
    const name = `${corpus}-${preset.seed}-${nth}`;
    yield* "weights" in preset ? trace(name, preset, dice) : messyTrace(name, preset, dice, FIRST_MS);
  }
}
