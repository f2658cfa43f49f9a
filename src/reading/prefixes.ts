/** What a log collector or task runner puts before each line of a tool's output. */
const WRAPPERS: { has: string; prefix: RegExp }[] = [
  // GitHub Actions (also by `gh run view --log`), Jenkins, GitLab, `docker logs -t`
  { has: "Z", prefix: /^(?:[^\t]+\t[^\t]+\t)?\[?\d{4}-\d\d-\d\dT[\d:.]+Z\]?(?: \d\d[OE]\+?)?(?: |$)/ },
  // docker compose, foreman
  { has: " |", prefix: /^(?:\d\d:\d\d:\d\d )?[a-z][\w.-]*[-_.]\d+ +\|(?: |$)/i },
  // BuildKit
  { has: "#", prefix: /^#\d+ \d+\.\d+(?: |$)/ },
  // turbo, with a scoped package
  { has: "@", prefix: /^@[\w.-]+\/[\w.-]+(?::[\w-]+)*:(?: |$)/ },
];

/** turbo, pnpm, compose and concurrently again, in forms that a tool's own line can have too. */
const AMBIGUOUS =
  /^(?:[a-z][\w-]*(?::[a-z][\w-]*)+:|[\w.-]+(?:\/[\w.-]+)* (?:build|test|lint|dev|start|check|typecheck|\w*install)(?::[\w-]+)?:|[a-z][\w.-]* +\||\[\d\d?\])(?: |$)/;
const LINES_TO_TRUST_A_PREFIX = 2;

/** The line without the prefixes that are unmistakable. */
export function unwrapped(line: string): string {
  let text = line;
  for (const { has, prefix } of WRAPPERS) if (text.includes(has)) text = text.replace(prefix, "");
  return text;
}

/** For each line, the length of a prefix that other lines share. */
export function sharedPrefixLengths(lines: string[]): number[] {
  if (lines.length < LINES_TO_TRUST_A_PREFIX) return [];
  const prefixes = lines.map((line) => AMBIGUOUS.exec(line)?.[0]);
  const counts = new Map<string, number>();
  for (const prefix of prefixes) if (prefix) counts.set(prefix.trim(), (counts.get(prefix.trim()) ?? 0) + 1);
  return prefixes.map((prefix) =>
    prefix && (counts.get(prefix.trim()) ?? 0) >= LINES_TO_TRUST_A_PREFIX ? prefix.length : 0,
  );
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
