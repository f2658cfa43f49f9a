import { parseRun } from "./run-line.ts";

/** Runs a command line, and ends the process. */
export async function main(words: string[]): Promise<never> {
  // People alias their test runners to `run`, so it loads neither the table nor a parser.
  const request = words[0] === "run" ? parseRun(words.slice(1)) : undefined;
  if (request) return (await import("../wrapper/wrap.ts")).wrap(request);
  process.exit(await (await import("./dispatch.ts")).dispatch(words));
}
