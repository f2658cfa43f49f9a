import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** The recorded outputs in one folder of fixtures, by file name without `.txt`. */
export function recorded(folder: string): [name: string, output: string][] {
  const path = join(import.meta.dir, "fixtures", folder);
  return readdirSync(path)
    .sort()
    .map((file) => [file.replace(/\.txt$/, ""), readFileSync(join(path, file), "utf8")]);
}

export const TRACEBACK =
  'Traceback (most recent call last):\n  File "/srv/app.py", line 4, in <module>\n    main()\nValueError: naive datetime\n';

/** Property tests are seeded, so that a failure can be repeated. */
export const SEEDED = { seed: 20, numRuns: 150 };
