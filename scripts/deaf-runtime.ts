import { readFileSync, writeFileSync } from "node:fs";

/** Bun obeys these before any of borg's code runs, and has no option not to. They are meant for the command. */
const VARIABLES = ["BUN_OPTIONS", "BUN_BE_BUN", "BUN_INSPECT", "BUN_INSPECT_PRELOAD", "BUN_INSPECT_CONNECT_TO"];

/** Writes a copy of Bun in which those names are misspelt, so that it never finds them set. */
export function writeDeafRuntime(runtime: string, copy: string): void {
  const bytes = readFileSync(runtime);
  for (const name of VARIABLES) {
    const string = `\0${name}\0`;
    if (!bytes.includes(string)) throw new Error(`${runtime} has no string ${name}; see how this Bun reads it`);
    for (let at = bytes.indexOf(string); at >= 0; at = bytes.indexOf(string, at)) bytes.write("b", at + 1);
  }
  writeFileSync(copy, bytes, { mode: 0o755 });
}
