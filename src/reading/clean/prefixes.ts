import type { Tag } from "../../packs/format.ts";
import { allOf } from "../../packs/output.ts";

const WRAPPERS = allOf("prefixes");

/** The names that runners of several tasks put before each line, in forms that a tool's own line can have too. */
const AMBIGUOUS =
  /^(?:[a-z][\w-]*(?::[a-z][\w-]*)+:|@?[\w.-]+(?:\/[\w.-]+)* (?:build|test|lint|dev|start|check|typecheck|\w*install)(?::[\w-]+)?:|[a-z][\w.-]* +\||\[\d\d?\]|\[(?!info|warn|err|debug|fa[it]|crit|emerg)[a-z][\w./:-]+\])(?: |$)/;
const SHORTEST_PREFIX = 3;
const MOST_PREFIXES = 50;

/** Takes the unmistakable prefixes off the lines of this output. */
export function unwrapperFor(output: string): (line: string) => string {
  const wrappers = WRAPPERS.filter(({ has, only = has }) => output.includes(only));
  return (line) => {
    let text = line;
    for (const { has, prefix } of wrappers) if (text.includes(has)) text = text.replace(prefix, "");
    return text;
  };
}

/** For each line, the length of a prefix that a line near it has too. */
export function sharedPrefixLengths(lines: string[]): number[] {
  const trusted: string[] = [];
  for (let i = 1; i < lines.length && trusted.length < MOST_PREFIXES; i++) {
    const line = lines[i] as string;
    const start = line.slice(0, SHORTEST_PREFIX);
    if (!lines[i - 1]?.startsWith(start) && !lines[i - 2]?.startsWith(start)) continue;
    const prefix = mayOpenWithPrefix(line) ? AMBIGUOUS.exec(line)?.[0].trimEnd() : undefined;
    const repeats = prefix && (lines[i - 1]?.startsWith(prefix) || lines[i - 2]?.startsWith(prefix));
    if (repeats && !trusted.includes(prefix)) trusted.push(prefix);
  }
  if (trusted.length === 0) return [];
  return lines.map((line) => (trusted.find((prefix) => line.startsWith(prefix))?.length ?? -1) + 1);
}

function mayOpenWithPrefix(line: string): boolean {
  if (line < "@") return false;
  const afterWord = line.indexOf(" ");
  const head = afterWord < 0 ? line : line.slice(0, afterWord);
  if (head.endsWith(":") || head.endsWith("]") || line.includes(" |")) return true;
  const afterTask = line.indexOf(" ", afterWord + 1);
  return line.charAt((afterTask < 0 ? line.length : afterTask) - 1) === ":";
}

/** Finds the tag that opens a line of this output. */
export function taggerFor(output: string): (line: string) => { tag: Tag; length: number } | undefined {
  const tags = allOf("tags").filter(({ starts, only = starts }) => output.includes(only));
  return (line) => {
    for (const { starts, prefix, tag } of tags) {
      const length = line.startsWith(starts) && prefix.exec(line)?.[0].length;
      if (length) return { tag, length };
    }
    return undefined;
  };
}
