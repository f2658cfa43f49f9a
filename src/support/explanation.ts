import { logText } from "./ci-log.ts";
import { NAME } from "./name.ts";
import { printable } from "./printable.ts";
import { messageOf } from "./refusal.ts";

/** What `BORG_EXPLAIN` shows: reasons, and the faults that were swallowed. */
export function explanation(reasons: unknown[]): string {
  const words = (reason: unknown): string => (typeof reason === "string" ? reason : `fault: ${messageOf(reason)}`);
  return reasons
    .flatMap((reason) => (typeof reason === "function" ? reason() : reason))
    .map((reason) => `${NAME} explain: ${logText(printable(words(reason), 1000))}\n`)
    .join("");
}
