import { closeSync, openSync, readSync, statSync } from "node:fs";
import { ownErrorTest } from "../../../app/patterns.ts";
import { Capture } from "../../../reading/clean/capture.ts";
import type { Settings } from "../../../settings/settings.ts";
import type { Result } from "../event.ts";

const CHUNK = 256 * 1024;
/** Of a longer file only the end is read, so that the hook ends well within its timeout. */
const FILE_LIMIT = 64 * 1024 * 1024;

/** What matters of a command's output, from the agent's file if the event holds only a part. */
export function outputOf({ output, outputFile }: Result, settings: Settings): string {
  const capture = new Capture(ownErrorTest(settings));
  const file = outputFile ? statSync(outputFile, { throwIfNoEntry: false }) : undefined;
  if (!outputFile || !file?.isFile()) {
    if (output.length < CHUNK) return output;
    capture.push(Buffer.from(output));
    return capture.text();
  }
  const chunk = Buffer.allocUnsafe(CHUNK);
  const fd = openSync(outputFile, "r");
  try {
    for (let at = Math.max(0, file.size - FILE_LIMIT); at < file.size; at += CHUNK) {
      capture.push(chunk.subarray(0, readSync(fd, chunk, 0, CHUNK, at)));
    }
  } finally {
    closeSync(fd);
  }
  return capture.text();
}
