import { mainJob } from "./command/parse.ts";
import { scriptJobs } from "./command/script.ts";
import { Capture } from "./reading/clean/capture.ts";
import { read } from "./reading/read.ts";
import { maskShapes } from "./secrets/mask.ts";
import { type Fingerprint, findingJson } from "./views/json.ts";

export type { FailureClass, Kind } from "./reading/finding.ts";
export type { Fingerprint };

/** What a failed command's output says, as `borg fingerprint --json` gives it. */
export function fingerprint(output: string | Uint8Array, options: { exit?: number } = {}): Fingerprint {
  const capture = new Capture();
  capture.push(typeof output === "string" ? new TextEncoder().encode(output) : output);
  return findingJson(read(capture.text(), { ...(options.exit ? { exit: options.exit } : {}), mask: maskShapes }));
}

/** The job that a shell command does: `pytest` for `uv run pytest -k x | tail`. Null if it runs no program. */
export function shape(command: string): string | null {
  return mainJob(scriptJobs(command))?.shape ?? null;
}
