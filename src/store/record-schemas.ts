import * as v from "valibot";
import { STORED_FIELDS } from "../learning/fix/kinds.ts";

// Each schema has the fields without which a stored record is damaged. A record is checked, and then used as it stands.

export const TEXT = v.string();
export const TEXTS = v.array(TEXT);
const NUMBER = v.number();

const common = {
  id: TEXT,
  repo: TEXT,
  shape: TEXT,
  failed_cmd: TEXT,
  ms: NUMBER,
  successes: NUMBER,
  misses: NUMBER,
  missed_in: TEXTS,
};
const error = { ...common, fp: TEXT, error_line: TEXT, evidence: TEXTS };
export const SUMMARY = v.object({ fix_cmd: v.nullish(TEXT), fix_edits: TEXTS, fix_steps: TEXTS });
/** What the scars of all formats have. */
export const ANY_SCAR = { ...error, note: v.nullish(TEXT), earlier: v.array(SUMMARY) };
export const ADVICE = v.array(v.object({ episode: NUMBER, parts: v.array(NUMBER) }));

const invocation = v.object({ launcher: TEXT, flags: TEXTS, dir: TEXT });
export const INVOCATIONS = v.object({ from: invocation, to: invocation });
const settings = v.array(v.object(STORED_FIELDS.variable.fields));
export const CHANGE = v.object({ ...INVOCATIONS.entries, settings });

const work = v.object({ shape: TEXT, operands: TEXTS, selection: TEXTS, filters: TEXTS });
const opening = v.object({
  cmd: TEXT,
  shape: TEXT,
  dir: TEXT,
  file: v.nullish(TEXT),
  files: TEXTS,
  tests: TEXTS,
  recommended: TEXTS,
});

/** A scar's episodes and correction, in a format with these further fields of a retry and kinds of part. */
export function episodesWith(
  retry: v.ObjectEntries,
  otherKinds: Record<string, { fields: v.ObjectEntries }>,
): v.ObjectEntries {
  const parts = Object.entries({ ...STORED_FIELDS, ...otherKinds }).map(([kind, { fields }]) =>
    v.object({ kind: v.literal(kind), ...fields }),
  );
  const episode = v.object({
    ms: NUMBER,
    ended: TEXT,
    failed: opening,
    retry: v.object({ prefix: TEXT, text: TEXT, settings, work: v.nullish(work), ...retry }),
    parts: v.array(v.variant("kind", parts)),
    unlisted: v.nullish(NUMBER),
  });
  const correction = v.object({
    kept: v.nullish(episode),
    dropped: TEXTS,
    steps: v.array(v.object(STORED_FIELDS.step.fields)),
  });
  return { episodes: v.array(episode), correction: v.nullish(correction) };
}

export const RECORDS = {
  scar: v.object({
    ...ANY_SCAR,
    ...episodesWith({ dir: TEXT }, {}),
    advice: ADVICE,
    track: v.record(TEXT, v.object({ worked: NUMBER, stayed: NUMBER, passedOver: NUMBER })),
    met_in: v.nullish(TEXTS),
    unneeded_in: v.nullish(TEXTS),
    gave_way_to: v.nullish(TEXTS),
    unseen: v.nullish(TEXTS),
  }),
  protocol: v.object({ ...common, cmd: TEXT, scope: TEXTS, fps: TEXTS, change: v.nullish(CHANGE) }),
  lead: v.object({ ...common, cmd: TEXT, change: CHANGE }),
  flake: v.object(error),
};
