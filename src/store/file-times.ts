import { statSync, utimesSync } from "node:fs";

/** Linux stamps files by a clock that moves a tick at a time. */
const MOST_LAG_MS = 10;

/** Waits until a file that is written gets a time after `ms`. It touches `path` to see. */
export async function fileTimesPass(ms: number, path: string): Promise<void> {
  while (statSync(path).ctimeMs <= ms && Date.now() < ms + MOST_LAG_MS) {
    utimesSync(path, new Date(), new Date());
    if (statSync(path).ctimeMs <= ms) await new Promise((resolve) => setTimeout(resolve, 1));
  }
}
