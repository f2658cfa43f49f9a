export const EPISODES = ["explore", "implement", "validate", "analyze"] as const;

export type EpisodeKind = (typeof EPISODES)[number];

export interface Preset {
  seed: number;
  /** Commands in each trace. */
  turns: number;
  files: number;
}

/** A corpus in which little else changes beside each fix. */
export interface TidyPreset extends Preset {
  /** How likely an episode is to return to an earlier one. */
  returning: number;
  /** In the order of `EPISODES`. */
  weights: number[];
}

export const PRESETS = {
  "science-long": { seed: 7, turns: 300, files: 48, returning: 0.3, weights: [1, 3, 2, 2] },
  refactor: { seed: 11, turns: 200, files: 64, returning: 0.4, weights: [1, 5, 2, 0] },
  exploration: { seed: 13, turns: 200, files: 120, returning: 0.15, weights: [4, 1, 1, 1] },
  messy: { seed: 17, turns: 400, files: 40 },
} satisfies Record<string, Preset | TidyPreset>;

export type Corpus = keyof typeof PRESETS;

export const TRACES = 8;

/** How often each thing happens. The odds are chosen, not measured, and bound what any memory can score. */
export const ODDS = {
  /** An error is made to resemble another. */
  lookAlike: 0.25,
  /** An error that comes back needs another fix than last time. */
  stale: 0.03,
  /** An error that comes back shows in another file, and still needs the same fix. */
  roam: 0.2,
  /** A run that should pass fails by chance. */
  flake: 0.05,
  /** An episode brings one of the project's errors, or else a bug that only fails an assertion. */
  fault: 0.6,
  bug: 0.4,
  /** What is done about a failure before it is fixed. */
  rerun: 0.15,
  look: 0.3,
  wrongEdit: 0.15,
  unrelatedEdit: 0.3,
  giveUp: 0.05,
  /** A fix brings a syntax error with it. */
  slip: 0.07,
  /** A flake is taken for a bug, and something is edited. */
  misread: 0.25,
  /** The other session takes over after a command. */
  interleave: 0.15,
  /** A session is compacted after an episode, and forgets how to start its tools. */
  compaction: 0.1,
  /** Hours pass after an episode. */
  pause: 0.08,
};

/** The same for the messy corpus. */
export const MESSY_ODDS = {
  /** A run's status is hidden by `| tail` or `; echo $?`. */
  hidden: 0.4,
  /** One more edit, or step, that has nothing to do with the error. */
  unrelatedEdit: 0.5,
  unrelatedStep: 0.35,
  /** Something is tried, and the error comes back. */
  vainTry: 0.3,
  /** A retry's output goes through `grep -c`. */
  filtered: 0.1,
  giveUp: 0.1,
  /** The cured command goes on to fail differently. */
  nextFailure: 0.3,
  pause: 0.3,
};
