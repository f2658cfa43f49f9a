import { existsSync } from "node:fs";
import { SHARED_FILE } from "../../store/layout.ts";
import { BadLine, linesIn } from "../../store/sharing/line.ts";
import { replacedIn } from "../../store/sharing/shared-file.ts";
import { decodeText } from "../../support/decode.ts";
import { messageOf } from "../../support/refusal.ts";
import { holdsFiltered } from "../../workspace/apply.ts";
import { fields, gitIn, unlessUnavailable } from "../../workspace/git.ts";
import type { DiskContext } from "../disk-context.ts";

const BUDGET_MS = 10_000;

/** Many scars name the same few files, so each question is put once. */
const answers = new Map<string, unknown>();

function once<Answer>(question: string[], find: () => Answer): Answer {
  const key = question.join("\0");
  if (!answers.has(key)) answers.set(key, find());
  return answers.get(key) as Answer;
}

/** Empty where git has no answer, as outside a repository. */
function ask({ workspace: { root }, explain }: DiskContext, ...args: string[]): Buffer {
  const run = (): Buffer => gitIn(root, { leftMs: BUDGET_MS })(args);
  return once([root, ...args], () => unlessUnavailable(run, (fault) => explain(messageOf(fault))) ?? Buffer.alloc(0));
}

export function isFiltered({ workspace: { root } }: DiskContext, path: string): boolean {
  return once([root, "filter", path], () => holdsFiltered(root, [path]));
}

export function hasRemote(context: DiskContext): boolean {
  return ask(context, "remote").length > 0;
}

/** Not so in the middle of a rebase or a bisection. */
export function isOnBranch(context: DiskContext): boolean {
  // Jujutsu keeps git off its branches.
  return existsSync(`${context.workspace.root}/.jj`) || ask(context, "symbolic-ref", "-q", "HEAD").length > 0;
}

/** Those of these files and folders that are here, and that git ignores. */
export function ignoredAmong(context: DiskContext, paths: string[]): string[] {
  const inside = paths.filter((path) => !/^(?:\/|\.\.?(?:\/|$))/.test(path));
  if (inside.length === 0) return [];
  const ignored = fields(ask(context, "status", "--porcelain", "-z", "--ignored=matching", "--", ...inside))
    .filter((entry) => entry.startsWith("!! "))
    .map((entry) => entry.slice(3).replace(/\/$/, ""));
  return inside.filter((path) => ignored.some((each) => `${path}/`.startsWith(`${each}/`)));
}

/** The IDs of the shared lines that the last commit has, or had before. */
export function committedLines(context: DiskContext): Set<string> {
  const texts = linesIn(decodeText(ask(context, "cat-file", "blob", `HEAD:${SHARED_FILE}`)));
  const lines = texts.map((text) => context.shared.parse(text));
  return replacedIn(texts).union(new Set(lines.flatMap((line) => (line instanceof BadLine ? [] : line.id))));
}
