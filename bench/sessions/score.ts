import type { Session, Trouble } from "./recorded.ts";

const MOST_PARTS = 3;
const BRIEF_CHARS = 600;
/** Of one trouble's cases, so that a few frequent ones do not decide the figures. */
const COUNTED = 3;

export type Verdict = "right" | "wrong" | "doubtful" | "helped" | "missed" | "forewarned" | "unwarned";

export interface Row {
  repo: string;
  verdict: Verdict;
  /** The trouble's name, or else the record that a hint came from. */
  subject: string;
  where: string;
  text: string;
}

/** What an agent was told in one session: the brief, and hints by the index of their run. */
export interface Told {
  brief: string;
  hints: Map<number, string>;
}

const patterns = new Map<string, RegExp>();

function matches(python: string, text: string, flags = ""): boolean {
  const source = python.replace("(?i)", "").replaceAll("\\A", "(?<![^])").replaceAll("\\Z", "(?![^])");
  const pattern = patterns.get(flags + python) ?? new RegExp(source, python.includes("(?i)") ? `${flags}i` : flags);
  patterns.set(flags + python, pattern);
  return pattern.test(text);
}

function isRight(hint: string, trouble: Trouble): boolean {
  const advice = hint.replace(/".*" (?=was hit|looks flaky|is like)/, "").replace(/\(details: .*/, "");
  const edits = /editing ([^`]*)/.exec(advice)?.[1]?.split(", ") ?? [];
  const parts = Math.floor((advice.split("`").length - 1) / 2) + edits.length;
  return parts <= MOST_PARTS && trouble.advice.some((pattern) => matches(pattern, advice));
}

function forewarns(brief: string, { advice }: Trouble): boolean {
  const lines = brief.slice(0, BRIEF_CHARS).match(/^- .*/gm) ?? [];
  return lines.some((line) => advice.some((pattern) => matches(pattern, line.replace(/"[^"]*"/, ""))));
}

/** Judges one session, and adds the troubles whose fix it showed to `taught`. */
export function judge(
  { repo, session, events }: Session,
  told: Told,
  troubles: Trouble[],
  taught: Set<Trouble>,
): Row[] {
  const rows: Row[] = [];
  const [before, helped, returned] = [new Set(taught), new Set<Trouble>(), new Map<Trouble, string>()];
  for (const [n, event] of events.entries()) {
    const where = `${session.slice(0, 24)} #${n}`;
    const shown = troubles.filter(
      ({ error, cmd }) => event.t === "run" && matches(error, event.output, "m") && matches(cmd ?? "", event.cmd),
    );
    for (const trouble of shown) if (taught.has(trouble) && !returned.has(trouble)) returned.set(trouble, where);
    const text = told.hints.get(n);
    if (text) {
      const cured = shown.filter((trouble) => isRight(text, trouble));
      for (const trouble of cured) if (taught.has(trouble)) helped.add(trouble);
      const verdict = !cured[0] ? "wrong" : cured[0].doubt ? "doubtful" : "right";
      rows.push({ repo, verdict, subject: (cured[0] ?? shown[0])?.name ?? text.slice(-12, -2), where, text });
    }
    for (const trouble of troubles)
      if (!trouble.doubt && trouble.taught?.session === session && trouble.taught.n === n) taught.add(trouble);
  }
  for (const [trouble, where] of returned) {
    const row = { repo, subject: trouble.name, where, text: "" };
    rows.push({ ...row, verdict: helped.has(trouble) ? "helped" : "missed" });
    if (before.has(trouble)) rows.push({ ...row, verdict: forewarns(told.brief, trouble) ? "forewarned" : "unwarned" });
  }
  return rows;
}

/** How many cases were good, and of how many. */
export type Share = [good: number, all: number];

function shareOf(rows: Row[], good: Verdict, bad: Verdict): Share {
  const judged = rows.filter(({ verdict }) => verdict === good || verdict === bad);
  return [...Map.groupBy(judged, ({ repo, subject }) => `${repo} ${subject}`).values()].reduce<Share>(
    ([sum, all], cases) => {
      const weight = Math.min(cases.length, COUNTED);
      return [sum + (weight * cases.filter(({ verdict }) => verdict === good).length) / cases.length, all + weight];
    },
    [0, 0],
  );
}

export function figuresOf(rows: Row[]): Record<"precision" | "recall" | "forewarned", Share> {
  return {
    precision: shareOf(rows, "right", "wrong"),
    recall: shareOf(rows, "helped", "missed"),
    forewarned: shareOf(rows, "forewarned", "unwarned"),
  };
}
