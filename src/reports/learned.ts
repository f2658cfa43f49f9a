import { hasAdvice } from "../learning/advice/advice.ts";
import { isDegraded } from "../learning/advice/trust.ts";
import { repoName, type Scar } from "../learning/records.ts";
import { agentNamed } from "../sources/agents/catalog.ts";
import type { Learned, Sessions } from "../sources/transcripts/learn.ts";
import { NAME } from "../support/name.ts";
import type { Paint } from "../support/paint.ts";
import { printable } from "../support/printable.ts";
import { counted } from "../views/phrases.ts";
import { advicePhrase, quotedError } from "../views/wording.ts";

const MOST_SHOWN = 5;
const GUIDE_HERE = `\`${NAME} guide\` prints this again, and \`${NAME} guide --write\` keeps it in AGENTS.md.`;
const GUIDE = `\`${NAME} guide\`, in a repository, prints what ${NAME} knows about working there.`;

/** What a hint would advise if this scar's error came back, or nothing. */
function spokenAdvice(scar: Scar): string {
  return hasAdvice(scar) && !isDegraded(scar) ? advicePhrase(scar) : "";
}

function sum(counts: Iterable<number>): number {
  return [...counts].reduce((all, count) => all + count, 0);
}

/** The fixes that were learned, those that would have saved the most first. */
function fixesOf({ records, returns }: Learned): { scar: Scar; advice: string; returns: number }[] {
  return records
    .filter((record) => record.kind === "scar")
    .map((scar) => ({ scar, advice: spokenAdvice(scar), returns: returns.get(`${scar.repo} ${scar.fp}`) ?? 0 }))
    .filter(({ advice }) => advice)
    .sort(
      (a, b) =>
        Math.min(b.returns, b.scar.successes - 1) - Math.min(a.returns, a.scar.successes - 1) ||
        b.returns - a.returns ||
        b.scar.ms - a.scar.ms,
    );
}

function byAgent({ agents }: Learned, which: keyof Sessions): Record<string, number> {
  return Object.fromEntries(
    [...agents].flatMap(([name, sessions]) => (sessions[which] ? [[name, sessions[which]]] : [])),
  );
}

function total(learned: Learned, which: keyof Sessions): number {
  return sum(Object.values(byAgent(learned, which)));
}

/** `Claude Code 3, Codex CLI 1` */
function agentsPhrase(learned: Learned, which: keyof Sessions): string {
  const counts = Object.entries(byAgent(learned, which));
  return counts.map(([name, count]) => `${agentNamed(name)?.title} ${count}`).join(", ");
}

/** `faulty` counts the files that could not be read to their end. */
export function learnedJson(learned: Learned, faulty: number): Record<string, unknown> {
  const { commands, repositories, returns } = learned;
  const fixes = fixesOf(learned);
  return {
    sessions: byAgent(learned, "read"),
    commands,
    repositories,
    fixes: fixes.length,
    returning_errors: returns.size,
    returns: sum(returns.values()),
    best: fixes
      .slice(0, MOST_SHOWN)
      .map(({ scar, returns }) => ({ id: scar.id, error_line: scar.error_line, returns })),
    skipped: {
      unchanged: total(learned, "unchanged"),
      rows: learned.skippedRows,
      gone_checkouts: learned.gone.size,
      without_commands: byAgent(learned, "withoutCommands"),
      faulty,
    },
  };
}

function leftOutLines(learned: Learned, faulty: number, paint: Paint): string[] {
  const { agents, gone, skippedRows } = learned;
  const empty = total(learned, "withoutCommands");
  const parts = [
    empty && `${counted(empty, "session")} with no commands (${agentsPhrase(learned, "withoutCommands")})`,
    gone.size && `the commands of ${counted(gone.size, "folder")} that no longer exist${gone.size === 1 ? "s" : ""}`,
    faulty && `${counted(faulty, "file")} that could not be read to the end`,
    skippedRows && counted(skippedRows, "unreadable row"),
  ].filter(Boolean);
  const silent = [...agents].filter(([, { read, unchanged }]) => read + unchanged === 0);
  return [
    ...(parts.length > 0 ? [paint("dim", `Left out: ${parts.join("; ")}.`)] : []),
    ...silent.map(([name]) =>
      paint(
        "yellow",
        `No command could be understood in the files of ${agentNamed(name)?.title}; they will be tried again next time.`,
      ),
    ),
  ];
}

function findingLines(learned: Learned, paint: Paint): string[] {
  const { returns } = learned;
  const fixes = fixesOf(learned);
  const shown = fixes.slice(0, MOST_SHOWN).flatMap(({ scar, advice, returns }) => {
    const back = returns > 0 ? `, came back ${counted(returns, "time")}` : "";
    return [
      "",
      `  ${paint("bold", quotedError(scar.error_line))}`,
      `  ${advice}`,
      paint("dim", `  in ${printable(repoName(scar.repo), 40)}${back}; ${NAME} show ${scar.id}`),
    ];
  });
  const more =
    fixes.length > MOST_SHOWN ? `. \`${NAME} list --all\` has them all; these would have saved the most` : "";
  return [
    returns.size > 0
      ? `${counted(returns.size, "error")} came back after going away, ${counted(sum(returns.values()), "time")} in all.`
      : "No error came back after going away.",
    fixes.length > 0
      ? `Learned ${counted(fixes.length, "fix", "fixes")} that a hint would give${more}:`
      : "No new fix was found that a hint would give.",
    ...shown,
  ];
}

/** `guide` is that of the working directory, or empty. */
export function learnedView(learned: Learned, faulty: number, guide: string, paint: Paint): string {
  const { commands, repositories } = learned;
  const [read, unchanged] = [total(learned, "read"), total(learned, "unchanged")];
  const leftOut = leftOutLines(learned, faulty, paint);
  if (read + unchanged === 0)
    return leftOut.join("\n") || `No coding agent's transcripts were found, so ${NAME} learns only as you work.`;
  const work = `${counted(commands, "command")} in ${counted(repositories, "repository", "repositories")}`;
  const before = unchanged > 0 ? ` Nothing is new in ${unchanged} more.` : "";
  return [
    read > 0
      ? `Read ${counted(read, "session")} (${agentsPhrase(learned, "read")}): ${work}.${before}`
      : `Nothing new in ${counted(unchanged, "session")}.`,
    ...leftOut,
    ...(commands > 0 ? findingLines(learned, paint) : []),
    "",
    ...(guide ? [paint("bold", "What a newcomer to this repository needs:"), "", guide, "", GUIDE_HERE] : [GUIDE]),
  ].join("\n");
}
