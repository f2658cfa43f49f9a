import { readFileSync } from "node:fs";
import { basename, join } from "node:path";

const PACKS = join(import.meta.dir, "../../src/packs");

/** The files of every pack's fixtures that match a pattern, each with its text. */
export function fixtureFiles(pattern: string): [path: string, text: string][] {
  const paths = [...new Bun.Glob(`*/fixtures/${pattern}`).scanSync(PACKS)].sort();
  return paths.map((path) => [path, readFileSync(join(PACKS, path), "utf8")]);
}

/** The recorded outputs of one kind, by file name without `.txt`. */
export function recorded(kind: string): [name: string, output: string][] {
  return fixtureFiles(`${kind}/*.txt`).map(([path, text]) => [basename(path, ".txt"), text]);
}

export const TRACEBACK =
  'Traceback (most recent call last):\n  File "/srv/app.py", line 4, in <module>\n    main()\nValueError: naive datetime\n';

/** Property tests are seeded, so that a failure can be repeated. */
export const SEEDED = { seed: 20, numRuns: 150 };
