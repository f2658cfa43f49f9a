import type * as Re2 from "re2js";
import type { Pattern, Patterns } from "../reading/finding.ts";
import type { Settings } from "../settings/settings.ts";
import { withoutEscapes } from "../support/printable.ts";
import { stoppableSearch } from "../support/stoppable-search.ts";

/** What all of a repository's patterns may spend in one command. After that they match nothing. */
const BUDGET_MS = 2000;
/** What they may spend on the middle of a long output, which the command waits for. */
const RELAY_BUDGET_MS = 500;
/** A pattern that backtracks for this long on one line is given up. */
const SLOWEST_LINE_MS = 300;

// Only Bun can load a library in the middle of synchronous code.
const preloaded = typeof Bun === "undefined" ? await import("re2js") : undefined;

type Search = (line: string, limitMs: number) => number;

/** Undefined for what the engine cannot take: lookahead and back-references. */
function linearSearch(source: string): Search | undefined {
  const { RE2JS }: typeof Re2 = preloaded ?? require("re2js");
  try {
    const compiled = RE2JS.compile(RE2JS.translateRegExp(source));
    return (line) => (compiled.test(line) ? 0 : -1);
  } catch {
    return undefined;
  }
}

/** A stranger's pattern. Its engine is loaded at the first search, which a pass never makes. */
function foreignPattern(source: string, budget: { leftMs: number }): Pattern {
  let search: Search | undefined;
  return {
    toString: () => String(new RegExp(source)),
    [Symbol.search](line) {
      if (budget.leftMs <= 0) return -1;
      search ??= linearSearch(source) ?? stoppableSearch(source);
      const started = performance.now();
      const at = search(line, Math.min(budget.leftMs, SLOWEST_LINE_MS));
      budget.leftMs -= performance.now() - started;
      return at;
    },
  };
}

export function patternsOf(
  { errorPatterns, noisePatterns, foreignPatterns = [] }: Settings,
  leftMs = BUDGET_MS,
): Patterns {
  const budget = { leftMs };
  const compiled = (sources: string[]): Pattern[] =>
    sources.map((source) => (foreignPatterns.includes(source) ? foreignPattern(source, budget) : new RegExp(source)));
  return { errors: compiled(errorPatterns), noise: compiled(noisePatterns) };
}

/** Tells the lines of raw output that the settings call errors. Undefined if they have no such pattern. */
export function ownErrorTest(settings: Settings): ((line: string) => boolean) | undefined {
  const { errors } = patternsOf(settings, RELAY_BUDGET_MS);
  if (errors.length === 0) return undefined;
  return (raw) => {
    const line = (raw.includes("\x1b") ? withoutEscapes(raw) : raw).trimEnd();
    return errors.some((error) => line.search(error) >= 0);
  };
}
