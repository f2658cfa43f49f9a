import type { WrapRequest } from "../sources/wrapper/plan.ts";

/** The words after `run`, or undefined if they ask for help or make no sense. borg's flags end at the command. */
export function parseRun(words: string[]): WrapRequest | undefined {
  let at = 0;
  while (words[at] === "--quiet" || words[at] === "-q") at++;
  const quiet = at > 0;
  const [first, script] = words.slice(at);
  if (first === "-c") return script !== undefined && words.length === at + 2 ? { quiet, script } : undefined;
  const argv = words.slice(first === "--" ? at + 1 : at);
  return argv.length > 0 && (first === "--" || !first?.startsWith("-")) ? { quiet, argv } : undefined;
}
