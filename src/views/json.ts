import { fixOf, hasAdvice } from "../learning/advice/advice.ts";
import { isDegraded } from "../learning/advice/trust.ts";
import { type Episode, NO_FIX, patchOf, retryText, summaryOf } from "../learning/fix/fix.ts";
import type { MemoryRecord } from "../learning/records.ts";
import type { FailureClass, Finding, Kind } from "../reading/finding.ts";

// These fields are promised to other programs; the stored ones are not.

/** What a failure's output says. `fp` and `error_line` are null when it is silent. */
export interface Fingerprint {
  fp: string | null;
  error_line: string | null;
  kind: Kind;
  class: FailureClass;
  others: { fp: string; error_line: string }[];
}

export function findingJson({ causes: [cause, ...others], kind, class: failureClass }: Finding): Fingerprint {
  return {
    fp: cause?.fp ?? null,
    error_line: cause?.line ?? null,
    kind,
    class: failureClass,
    others: others.map(({ fp, line }) => ({ fp, error_line: line })),
  };
}

function ownFields(record: MemoryRecord): Record<string, unknown> {
  if (record.kind === "protocol") return { cmd: record.cmd, proven: record.proven };
  if (record.kind === "lead") return { class: record.class, cmd: record.cmd };
  const error = { fp: record.fp, error_line: record.error_line, class: record.class };
  if (record.kind === "flake") return error;
  const fix = fixOf(record);
  const { note, earlier } = record;
  return { ...error, ...(fix ? summaryOf(fix) : NO_FIX), has_advice: hasAdvice(record), note, earlier };
}

export function recordJson(record: MemoryRecord): Record<string, unknown> {
  const { id, kind, repo, shape, failed_cmd, origin, successes, misses, ms, session } = record;
  const standing = { successes, misses, degraded: isDegraded(record) };
  return { id, kind, repo, shape, failed_cmd, ...ownFields(record), ...standing, origin, ms, session };
}

function episodeJson(episode: Episode): Record<string, unknown> {
  const { fix_steps: steps, fix_edits: edits } = summaryOf(episode);
  return { ms: episode.ms, ended: episode.ended, cmd: retryText(episode), steps, edits };
}

export function fullRecordJson(record: MemoryRecord): Record<string, unknown> {
  if (record.kind !== "scar") return recordJson(record);
  const fix = fixOf(record);
  const { patch, patch_gap } = fix ? patchOf(fix) : { patch: "", patch_gap: null };
  return { ...recordJson(record), patch, patch_gap, episodes: record.episodes.map(episodeJson) };
}
