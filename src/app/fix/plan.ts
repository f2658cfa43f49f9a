import { quote } from "../../command/quote.ts";
import { setsEnvironment } from "../../command/step.ts";
import { cdPrefix } from "../../learning/fix/change.ts";
import type { Entry } from "../../learning/journal.ts";
import type { Listed } from "../../learning/records.ts";
import { MASK } from "../../secrets/mask.ts";
import { wayOutOfLine } from "../../store/sharing/confined.ts";
import { NAME } from "../../support/name.ts";
import { printableLine } from "../../support/printable.ts";
import { inOrder } from "../../views/hint.ts";
import { quotedCommand } from "../../views/wording.ts";
import { patchProblem } from "../../workspace/apply.ts";
import type { DiskContext } from "../disk-context.ts";
import { cautionFor } from "./caution.ts";
import { lastFailure } from "./failure.ts";
import { unchanged, type Work, workFor } from "./work.ts";

/** What fish reads otherwise than a POSIX shell. */
const NOT_FISH = /\$[({']|`|\\|^\(|&& \(|(?:^|&& )\w+=\S* &&/;

/** What `fix` is about to do. */
export interface FixPlan extends Work {
  record: Listed;
  failure: Entry;
  patch: string;
  /** Why `--yes` does not cover it. */
  caution: string | undefined;
}

/** A person must be able to read all that they agree to. */
function refuseUnreadable({ steps, rerun }: Work, record: Listed): void {
  for (const { cmd } of [...steps, rerun]) {
    if (cmd.endsWith("…")) throw unchanged(`${quotedCommand(cmd, 80)} was cut`, record);
    if (printableLine(cmd) !== cmd) throw unchanged(`${quotedCommand(cmd)} has hidden characters`, record);
  }
}

/** A stranger's fix may have been for another folder, or lead through a link that only this clone has. */
function refuseWayOut({ steps, rerun }: Work, record: Listed, { workspace: { root } }: DiskContext): void {
  for (const { cmd, dir } of record.origin === "own" ? [] : [...steps, rerun]) {
    if (wayOutOfLine(cmd, dir, { root, operandsToo: false }))
      throw unchanged(`${quotedCommand(cmd)} would run outside the repository`, record);
  }
}

/** The fix for a session's last failure here. Refuses if any part of it cannot be done exactly. */
export function planFix(context: DiskContext, session: string): FixPlan {
  const failure = lastFailure(context, session);
  const { record, work } = workFor(failure, context);
  refuseUnreadable(work, record);
  refuseWayOut(work, record, context);
  const masked = [...work.steps, work.rerun].find(({ cmd }) => cmd.includes(MASK));
  const activating = work.steps.find(({ cmd }) => setsEnvironment({ text: cmd }));
  if (masked) throw unchanged(`${quotedCommand(masked.cmd)} has a masked secret`, record);
  if (work.service)
    throw unchanged(`${quotedCommand(work.service)} keeps running, so start it in another terminal`, record);
  if (activating) throw unchanged(`${quotedCommand(activating.cmd)} must be typed in your shell`, record);
  const patch = work.edits.map((edit) => edit.patch).join("");
  const problem = patch && patchProblem(context.workspace.root, patch);
  if (problem) throw unchanged(problem, record);
  return { ...work, record, failure: failure.entry, patch, caution: cautionFor(record, work, failure, context) };
}

/** The same fix as one line for a shell that stands in `from`, and that still stands there afterwards. */
export function fixLine(context: DiskContext, session: string, from: string, shell: string | undefined): string {
  const failure = lastFailure(context, session);
  const { record, work } = workFor(failure, context);
  refuseUnreadable(work, record);
  refuseWayOut(work, record, context);
  // A patch is no line to read, so it is shown and asked about.
  if (work.edits.length > 0) return `${NAME} fix`;
  // Nothing after a service would run, and a rerun without its input would be another command.
  const until = work.steps.findIndex(({ cmd }) => cmd === work.service) + 1;
  const isWhole = !failure.entry.unfinished || work.steps.length === 0;
  const commands = until > 0 ? work.steps.slice(0, until) : isWhole ? [...work.steps, work.rerun] : work.steps;
  const line = inOrder(from, commands).join(" && ");
  const moves = commands.some(({ cmd, dir }) => cdPrefix(from, dir) !== "" || /(?:^|&& )cd /.test(cmd));
  if (shell === "fish")
    return moves || NOT_FISH.test(line) ? `sh -c ${quote(line).replaceAll("\\\\", "\\\\\\\\")}` : line;
  return moves ? `(${line.startsWith("(") ? " " : ""}${line})` : line;
}
