import { spawnSync } from "node:child_process";
import { constants } from "node:os";
import { relative, resolve } from "node:path";
import { failureSince, hasPassed } from "../../app/fix/failure.ts";
import { type FixPlan, fixLine, planFix } from "../../app/fix/plan.ts";
import type { Entry } from "../../learning/journal.ts";
import { selfCommand } from "../../process/self.ts";
import { NAME } from "../../support/name.ts";
import { Refusal } from "../../support/refusal.ts";
import { inOrder } from "../../views/hint.ts";
import { patchView, type Row, rowsView } from "../../views/record.ts";
import { label, quotedCommand, quotedError } from "../../views/wording.ts";
import { applyPatch } from "../../workspace/apply.ts";
import type { Call } from "../command.ts";
import { here } from "../here.ts";
import { typesYes } from "../input.ts";
import { isTerminal, paint, print, printRecords, warn, write } from "../output.ts";

function planView({ record, failure, edits, patch, steps, rerun }: FixPlan): string {
  const error = record.kind === "scar" ? record.error_line : (failure.error_line ?? failure.cmd);
  const lines = inOrder(failure.dir, [...steps, rerun]);
  const rows: Row[] = [
    ["Note", record.kind === "scar" ? record.note : null],
    ["Patch", ...edits.map(({ path }) => path)],
    ["Run", ...lines.slice(0, -1)],
    ["Rerun", ...lines.slice(-1)],
  ];
  const head = `${paint("yellow", `${label(record)} ${record.id}`)} for ${quotedError(error)}\n${rowsView(rows, paint)}`;
  return patch ? `${head}\n\n${patchView(patch, paint)}` : head;
}

function isAgreed({ caution }: FixPlan, yes: boolean): boolean {
  if (yes && !caution) return true;
  if (!isTerminal(0) || !isTerminal(1)) {
    const way = caution
      ? `${caution}, so it needs a yes at a terminal`
      : `run \`${NAME} fix\` at a terminal, or add --yes`;
    throw new Refusal(`nothing was changed: ${way}`);
  }
  write(1, `\n${caution ? `Careful: ${caution}.\n` : ""}Apply this fix? [y/N] `);
  return typesYes();
}

/** Each command goes through `run`, which counts the success or the miss. */
function runIn(cwd: string, command: string, session: string): number {
  const [program, ...words] = selfCommand();
  print(paint("bold", `\n$ ${command}`));
  const env = { ...process.env, BORG_SESSION_ID: session, PWD: cwd };
  const { status, signal, error } = spawnSync(program, [...words, "run", "-c", command], {
    cwd,
    env,
    stdio: "inherit",
  });
  if (error) throw new Refusal(`cannot run a command in ${cwd}: ${error.message}`);
  return status ?? 128 + (signal ? constants.signals[signal] : 0);
}

function howItFails({ record, failure }: FixPlan, rerun: Entry | undefined): string {
  const fp = record.kind === "scar" ? record.fp : failure.fps?.[0];
  if (!rerun || (fp ? rerun.fps?.includes(fp) : !rerun.error_line)) return "it still fails";
  return `it now fails differently, ${rerun.error_line ? `with ${quotedError(rerun.error_line)}` : "with no error in its output"}`;
}

export default async function fix({ flags }: Call): Promise<number> {
  const { context, session } = await here();
  const { root } = context.workspace;
  if (flags.print) {
    print(fixLine(context, session, relative(root, process.cwd()) || ".", process.env.BORG_SHELL));
    return 0;
  }
  const plan = planFix(context, session);
  printRecords(planView(plan));
  if (!isAgreed(plan, flags.yes === true)) throw new Refusal("nothing was changed");

  if (plan.patch) applyPatch(root, plan.patch);
  context.aside(() => context.ledger.add(session, "acted", plan.record.id));
  const patched = plan.patch ? "; the patch stays applied" : "";
  for (const { cmd, dir } of plan.steps) {
    const status = runIn(resolve(root, dir), cmd, session);
    if (status === 0) continue;
    warn(`${quotedCommand(cmd)} failed, so the fix stops here${patched}`);
    return status;
  }
  const started = Date.now();
  const status = runIn(resolve(root, plan.rerun.dir), plan.rerun.cmd, session);
  if (status !== 0) warn(howItFails(plan, failureSince(context, session, started)) + patched);
  else if (plan.record.kind === "scar" && !hasPassed(plan.failure, context))
    warn(`that is not known to include what failed; try ${quotedCommand(plan.failure.cmd)} with the same change`);
  return status;
}
