import { linesOf } from "../clean/lines.ts";
import { summaryOutcome } from "./summary.ts";

const UNLESS_AWAITED =
  /\b(?:not|until|wait(?:ing)? (?:for|on)(?! (?:file )?changes| connections)|failed|cannot|unable)\b/i;
const READY = [
  /\b(?:listening|serving|ready|accepting connections)\b/i,
  /\b(?:server|app|application) (?:is )?(?:running|started|up)\b|\bstarted server\b/i,
  /\b(?:running|server|available|started) (?:on|at):? +(?:port|http|localhost|[\d.]+:\d)|\bLocal: +http/i,
];
const WATCHES = [/\b(?:watching|waiting) for (?:\w+ )?changes\b|^watching\b|\bwatch (?:mode|usage)\b/i];
const SUCCEEDED = [
  /\bsuccess(?:ful(?:ly)?)?\b|\bsucceeded\b|\b(?:compiled|built|rebuilt|build finished)\b(?! with \d* ?errors?)/i,
  /\b(?:no|0) (?:errors|issues|problems)\b|^(?:[\w[\]]+:? )?(?:ok|passed)\b/i,
  /\bhmr update\b|\bpage reload\b|\bclean exit\b|^completed running\b/i,
];
const UNDER_WAY = /(?:\.\.\.|…)$|\b(?:(?:re)?(?:start|build|runn|load)|compil)ing\b/i;

/** What a command that has not ended says of its own state. */
export interface Progress {
  /** It has started to serve. */
  ready: boolean;
  /** It does its work again whenever a file changes. */
  watches: boolean;
  /** A round of that work went well. */
  succeeded: boolean;
  /** Its last line says that a round has only begun. */
  underWay: boolean;
}

export function progressOf(output: string): Progress {
  const lines = linesOf(output).flatMap(({ text }) => text || []);
  const says =
    (signs: RegExp[]) =>
    (line: string): boolean =>
      signs.some((sign) => sign.test(line)) && !UNLESS_AWAITED.test(line);
  const last = lines.at(-1) ?? "";
  return {
    ready: lines.some(says(READY)),
    watches: lines.some((line) => WATCHES.some((sign) => sign.test(line))),
    succeeded: lines.some(says(SUCCEEDED)) || summaryOutcome(output) === "pass",
    underWay: UNDER_WAY.test(last) && !says([...READY, ...WATCHES, ...SUCCEEDED])(last),
  };
}
