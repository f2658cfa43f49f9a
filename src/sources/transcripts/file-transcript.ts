import { statSync } from "node:fs";
import { endOf } from "../../support/rows.ts";
import type { Action, Transcript } from "./transcript.ts";

const HEAD = 64 * 1024;
const FIRST_TIME = /"(?:timestamp|startTime)": ?"([^"]+)"/;

export function timeOf(value: unknown): number {
  return (typeof value === "number" ? value : Date.parse(String(value))) || 0;
}

/** A session that is a file of its own. */
export function fileTranscript(path: string, read: (path: string, onSkip: () => void) => Iterable<Action>): Transcript {
  const { size, mtimeMs } = statSync(path);
  return {
    key: path,
    stamp: `${size}-${Math.floor(mtimeMs)}`,
    start: () => timeOf(FIRST_TIME.exec(endOf(path, HEAD))?.[1]) || mtimeMs,
    actions: (onSkip) => read(path, onSkip),
  };
}
