import type { Patterns } from "../finding.ts";

/** The end of a log is read line by line. */
const TAIL = 400;
/** Before that, only lines that hold one of these are, with some lines around them. */
const ALARM =
  /rror(?!_)|ERR|FAIL|[Ff]ail|xception|atal|panic|annot |ould not|not ok|not found|o such|denied|ssert|Traceback|undefined|fault|:\d+:\d+: |[●✕✖✗]|^ *\d+\) |^[_=-]{3}|^E {2}/;
const BEFORE = 2;
const AFTER = 8;
/** Of those, this many at the start and this many at the end are kept. */
const MOST = { first: 200, last: 500 };

/** The indexes of the lines of a long log that are worth reading, or undefined if all are. */
export function worthReading(texts: string[], patterns: Patterns | undefined): number[] | undefined {
  const tail = texts.length - TAIL;
  if (tail <= TAIL) return undefined;
  const kept: number[] = [];
  const own = new Set<number>();
  let until = -1;
  for (let i = 0; i < tail; i++) {
    const text = texts[i] as string;
    const isOwn =
      patterns?.errors.length && own.size < MOST.first && patterns.errors.some((error) => text.search(error) >= 0);
    if (isOwn) own.add(i);
    if (isOwn || ALARM.test(text)) {
      for (let before = Math.max(i - BEFORE, (kept.at(-1) ?? -1) + 1); before < i; before++) kept.push(before);
      until = i + AFTER;
    } else if (i === until && text.startsWith("  ")) until++; // A traceback ends below its frames, however many.
    if (i <= until) kept.push(i);
  }
  const bounded = kept.filter((index, n) => n < MOST.first || n >= kept.length - MOST.last || own.has(index));
  for (let i = tail; i < texts.length; i++) bounded.push(i);
  return bounded;
}
