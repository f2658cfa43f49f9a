/** What a log collector or task runner puts before each line of a tool's output. */
const WRAPPERS: { has: string; prefix: RegExp }[] = [
  // GitHub Actions (also by `gh run view --log`), Jenkins, GitLab, `docker logs -t`
  { has: "Z", prefix: /^(?:[^\t]+\t[^\t]+\t)?\[?\d{4}-\d\d-\d\dT[\d:.]+Z\]?(?: \d\d[OE]\+?)?(?: |$)/ },
  // docker compose, foreman
  { has: " |", prefix: /^(?:\d\d:\d\d:\d\d )?[a-z][\w.-]*[-_.]\d+ +\|(?: |$)/i },
  // syslog, journalctl
  { has: "]: ", prefix: /^[A-Z][a-z]{2} [ \d]\d \d\d:\d\d:\d\d \S+ [^\s[]+\[\d+\]: / },
  // Ant
  { has: " [j", prefix: /^ +\[(?:javac?|junit)\] / },
  // BuildKit
  { has: "#", prefix: /^#\d+ \d+\.\d+(?: |$)/ },
  // turbo, with a scoped package
  { has: "@", prefix: /^@[\w.-]+\/[\w.-]+(?::[\w-]+)*:(?: |$)/ },
];
const VALGRIND = /^==\d+== /;

/** turbo, pnpm, compose, concurrently and kubectl, in forms that a tool's own line can have too. */
const AMBIGUOUS =
  /^(?:[a-z][\w-]*(?::[a-z][\w-]*)+:|@?[\w.-]+(?:\/[\w.-]+)* (?:build|test|lint|dev|start|check|typecheck|\w*install)(?::[\w-]+)?:|[a-z][\w.-]* +\||\[\d\d?\]|\[(?!info|warn|err|debug|fa[it]|crit|emerg)[a-z][\w./:-]+\])(?: |$)/;
const SHORTEST_PREFIX = 3;
const MOST_PREFIXES = 50;

/** The line without the prefixes that are unmistakable. */
export function unwrapped(line: string): string {
  let text = line;
  for (const { has, prefix } of WRAPPERS) if (text.includes(has)) text = text.replace(prefix, "");
  return text.startsWith("==") && text[2] !== "=" ? text.replace(VALGRIND, "") : text;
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

export type Tag = "error" | "minor" | "info" | "pytest" | "";

/** Marks that a tool puts before every line of a report, whatever the line says. */
const TAGS: { starts: string; prefix: RegExp; tag: Tag }[] = [
  { starts: "E ", prefix: /^E {2}/, tag: "pytest" },
  { starts: "[", prefix: /^\[(?:ERROR|error|FATAL)\](?: |$)/, tag: "error" },
  { starts: "[", prefix: /^\[(?:WARNING|WARN|warn)\](?: |$)/, tag: "minor" },
  { starts: "[", prefix: /^\[(?:INFO|info|DEBUG|debug)\](?: |$)/, tag: "info" },
  {
    starts: "npm ",
    prefix: /^npm (?:error|ERR!) (?=code|errno|syscall|path|workspace|location|command|signal)/,
    tag: "minor",
  },
  { starts: "npm ", prefix: /^npm (?:error|ERR!)(?: |$)/, tag: "error" },
  { starts: "npm ", prefix: /^npm (?:warn|WARN|notice)(?: |$)/, tag: "minor" },
  { starts: "##[", prefix: /^##\[error\]/, tag: "error" },
  { starts: "::error", prefix: /^::error(?: [^:]*)?::/, tag: "error" },
  // The frame that pnpm and Terraform draw
  { starts: "│", prefix: /^│ ?/, tag: "" },
  { starts: "remote:", prefix: /^remote: ?/, tag: "" },
  // TAP comments carry a test's own output.
  { starts: "# ", prefix: /^# /, tag: "" },
];
const TAG_INITIALS = "E[n#:r│";

export function tagOf(line: string): { tag: Tag; length: number } | undefined {
  if (!TAG_INITIALS.includes(line.charAt(0))) return undefined;
  for (const { starts, prefix, tag } of TAGS) {
    const length = line.startsWith(starts) && prefix.exec(line)?.[0].length;
    if (length) return { tag, length };
  }
  return undefined;
}
