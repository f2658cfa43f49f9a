import type { Job } from "../command/job.ts";
import { withoutCheckout } from "../command/relative.ts";
import { type Rewrite, rewriteBetween } from "../command/rewrite.ts";
import { typedWords, unquoted } from "../command/words.ts";
import { invocationOf } from "./attempt.ts";
import type { Between, Sighting } from "./between.ts";
import { changeBetween, directoryMatters, isPortableJob, namesPaths } from "./change.ts";
import { type EnvironmentPrint, environmentChanges } from "./environment.ts";
import type { Part, Replacement, Retry } from "./episode.ts";
import { partsOfChange } from "./fix.ts";
import type { FailedRun } from "./open-failure.ts";
import type { Observed } from "./run.ts";

/** How to give another command the flags and launcher of these parts. Undefined if a flag has no word of its own. */
function rewriteFor(parts: Part[], failed: Job, later: Job): Rewrite | undefined {
  const flags = parts.flatMap((part) => (part.kind === "flag" ? part.flag : []));
  const launchers = parts.flatMap((part) => (part.kind === "launcher" ? `${part.from} ${part.to}`.split(" ") : []));
  const pieces = flags.flatMap((flag) => [flag, flag.split("=")[0] ?? "", flag.slice(flag.indexOf("=") + 1)]);
  const rewrite = rewriteBetween(failed.text, later.text, (word) => pieces.includes(word) || launchers.includes(word));
  const words = [...rewrite.from, ...rewrite.to].map(unquoted);
  const isWritten = (flag: string): boolean => words.includes(flag) || words.includes(flag.split("=")[0] ?? "");
  return flags.length + launchers.length > 0 && flags.every(isWritten) ? rewrite : undefined;
}

export type Replaced = { part: Replacement; rewrite: Rewrite } | undefined;

/** What differs in the command itself. */
export function commandOf(
  mark: FailedRun,
  now: Observed,
  last: Sighting,
  between: Between,
  replaced: Replaced,
): { parts: Part[]; retry: Retry } {
  const { attempt, env } = now;
  const { job, dir } = attempt;
  const changesSince = (before: EnvironmentPrint) => environmentChanges(before, env, mark.clues, job.reads);
  const { settings, offPath } = changesSince(mark.environment);
  const lately = changesSince(between.lastEnvironment);
  const change = changeBetween(mark.attempt, attempt, settings);
  const lastWords = typedWords(last.cmd).map(unquoted);
  const wasTried = (part: Part): boolean => {
    if (part.kind === "variable") return !lately.settings.some(({ name }) => name === part.name);
    if (part.kind === "flag")
      return (
        part.flag.split("=").every((piece) => lastWords.includes(piece) || lastWords.includes(part.flag)) !==
          !!part.dropped && last.ms > mark.attempt.ms
      );
    return part.kind === "path" && lately.offPath.length === 0;
  };
  const words = replaced ? [replaced.part] : change ? partsOfChange(change) : [];
  const parts: Part[] = [
    ...settings.map(
      (setting): Part => ({
        kind: "variable",
        ...setting,
        text: withoutCheckout(`=${setting.text}`, env.root, dir).slice(1),
      }),
    ),
    ...(offPath.length > 0 ? [{ kind: "path" as const, prints: offPath }] : []),
    ...words,
    ...(directoryMatters(mark.attempt, attempt) ? [{ kind: "directory" as const, dir }] : []),
  ];
  const { from, to, paths } = change ?? {
    from: invocationOf(mark.attempt),
    to: invocationOf(attempt),
    paths: namesPaths(job),
  };
  const rewrite = replaced?.rewrite ?? rewriteFor(words, mark.attempt.job, job);
  const { shape, operands, selection, filters } = job;
  const relative = (text: string): string => withoutCheckout(text, env.root, dir);
  return {
    parts: parts.map((part) => (wasTried(part) ? { ...part, inVain: true } : part)),
    retry: {
      prefix: relative(job.prefix),
      settings: job.settings.filter(({ name }) => !settings.some((changed) => changed.name === name)),
      text: relative(job.text),
      change: parts.length > 0 ? { from, to, ...(paths ? { paths: true } : {}) } : null,
      ...(parts.length > 0 ? { work: { shape, operands, selection, filters } } : {}),
      ...(rewrite
        ? {
            rewrite: {
              from: rewrite.from,
              to: rewrite.to.map((word) => (rewrite.from.includes(word) ? word : relative(word))),
            },
          }
        : {}),
      ...(isPortableJob(job) && !paths && from.dir === to.dir ? { portable: true } : {}),
    },
  };
}
