import { hasAdvice } from "../learning/advice.ts";
import { repoName, type Scar } from "../learning/records.ts";
import { isDegraded } from "../learning/trust.ts";
import { agentNamed } from "../sources/agents/catalog.ts";
import type { Learned } from "../sources/transcripts/learn.ts";
import { NAME } from "../support/name.ts";
import type { Paint } from "../support/paint.ts";
import { printable } from "../support/printable.ts";
import { counted } from "../views/phrases.ts";
import { advicePhrase, quotedError } from "../views/wording.ts";

const MOST_SHOWN = 5;

function sum(counts: Iterable<number>): number {
  return [...counts].reduce((all, count) => all + count, 0);
}

/** The fixes that were learned, those that would have saved the most first. */
function fixesOf({ records, returns }: Learned): { scar: Scar; returns: number }[] {
  return records
    .filter((record): record is Scar => record.kind === "scar" && hasAdvice(record) && !isDegraded(record))
    .map((scar) => ({ scar, returns: returns.get(`${scar.repo} ${scar.fp}`) ?? 0 }))
    .sort(
      (a, b) =>
        Math.min(b.returns, b.scar.successes - 1) - Math.min(a.returns, a.scar.successes - 1) ||
        b.returns - a.returns ||
        b.scar.ms - a.scar.ms,
    );
}

export function learnedJson(learned: Learned): Record<string, unknown> {
  const { sessions, commands, repositories, skipped, returns } = learned;
  const fixes = fixesOf(learned);
  return {
    sessions,
    commands,
    repositories,
    fixes: fixes.length,
    returning_errors: returns.size,
    returns: sum(returns.values()),
    best: fixes
      .slice(0, MOST_SHOWN)
      .map(({ scar, returns }) => ({ id: scar.id, error_line: scar.error_line, returns })),
    skipped: { unchanged: skipped.unchanged, rows: skipped.rows, gone_checkouts: skipped.goneCheckouts },
  };
}

function skippedLine({ skipped: { unchanged, rows, goneCheckouts } }: Learned): string[] {
  const parts = [
    unchanged && `${counted(unchanged, "session")} read before`,
    goneCheckouts &&
      `the commands of ${counted(goneCheckouts, "folder")} that no longer exist${goneCheckouts === 1 ? "s" : ""}`,
    rows && counted(rows, "unreadable row"),
  ].filter(Boolean);
  return parts.length > 0 ? [`Left out: ${parts.join("; ")}.`] : [];
}

export function learnedView(learned: Learned, paint: Paint): string {
  const { sessions, commands, repositories, returns, skipped } = learned;
  const total = sum(Object.values(sessions));
  if (total === 0)
    return skipped.unchanged > 0
      ? `Nothing new in ${counted(skipped.unchanged, "session")}.`
      : `No coding agent's transcripts were found, so ${NAME} starts with an empty memory and learns as you work.`;
  const agents = Object.entries(sessions).map(([name, count]) => `${agentNamed(name)?.title} ${count}`);
  const fixes = fixesOf(learned);
  const shown = fixes
    .slice(0, MOST_SHOWN)
    .flatMap(({ scar, returns }) => [
      "",
      `  ${paint("bold", quotedError(scar.error_line))}`,
      `  ${advicePhrase(scar)}`,
      paint(
        "dim",
        `  in ${printable(repoName(scar.repo), 40)}${returns > 0 ? `, came back ${counted(returns, "time")}` : ""}; ${NAME} show ${scar.id}`,
      ),
    ]);
  return [
    `Read ${counted(total, "session")} (${agents.join(", ")}): ${counted(commands, "command")} in ${counted(repositories, "repository", "repositories")}.`,
    ...skippedLine(learned).map((line) => paint("dim", line)),
    ...(returns.size > 0
      ? [
          `${counted(returns.size, "error")} came back after going away, ${counted(sum(returns.values()), "time")} in all.`,
        ]
      : []),
    fixes.length > 0
      ? `Learned ${counted(fixes.length, "fix", "fixes")}${fixes.length > MOST_SHOWN ? ". These would have saved the most:" : ":"}`
      : "No new fix was found in them.",
    ...shown,
    ...(fixes.length > 0
      ? [
          "",
          `When one of these errors comes back, ${NAME} says how it was fixed. \`${NAME} list --all\` shows them all.`,
        ]
      : []),
  ].join("\n");
}
