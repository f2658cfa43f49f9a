import { COMPILED } from "../support/name.ts";

/** The words that start this same program again. */
export function selfCommand(): [string, ...string[]] {
  if (COMPILED) return [process.execPath];
  const script = process.argv[1] ?? "";
  return process.versions.deno ? [process.execPath, "run", "-A", script] : [process.execPath, script];
}
