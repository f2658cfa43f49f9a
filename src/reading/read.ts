import type { Cause, Finding, ReadOptions } from "./finding.ts";
import { hash64 } from "./hash.ts";

export function read(output: string, options: ReadOptions = {}): Finding {
  const lines = output
    .split("\n")
    .filter((line) => /Error|error|fatal|cannot|not found/.test(line) && !line.includes("↳ borg"));
  const cause = lines[0] === undefined ? undefined : rereadCause([], lines[0], options);
  return {
    kind: cause?.kind ?? "silent",
    class: cause?.class ?? "nonzero",
    causes: cause ? [cause] : [],
    files: [],
    failedTests: [],
  };
}

export function rereadCause(_evidence: string[], text: string, options: ReadOptions = {}): Cause {
  const line = (options.mask?.(text) ?? text).replace(/^E\s+/, "").trim().slice(0, 500);
  const kind = /assert/i.test(line) ? "assertion" : "error";
  return {
    fp: hash64(line),
    line,
    normal: line,
    rule: "words",
    kind,
    class: "failed",
    evidence: [line],
    file: null,
    local: false,
    hides: false,
    steady: false,
  };
}

export function stillPrinted(
  causes: Pick<Cause, "fp" | "normal">[],
  passingOutput: string,
  _options: ReadOptions = {},
): Set<string> {
  return new Set(causes.filter(({ normal }) => passingOutput.includes(normal)).map(({ fp }) => fp));
}
