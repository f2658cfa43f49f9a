import { isKnownTool } from "../command/job.ts";
import type { Ending, Runner } from "../process/child.ts";
import { loadRunner } from "../process/runner.ts";
import { Capture } from "../reading/capture.ts";
import { JOURNAL_LIMIT, paths, tallyLine } from "../store/layout.ts";
import { isOn } from "../text/switches.ts";
import { argvOf, type Plan, planFor, type WrapRequest } from "./plan.ts";

/** The shell's set-up hands over in this variable the commands that it saw since the last run. */
const NOTED = "BORG_NOTED";

/** A pass that closes nothing, retires nothing and is no step of any fix is only counted. */
function wasCounted({ jobs, store, worktree: { tree } }: Plan, { status }: Ending, { files }: Runner): boolean {
  const line = tallyLine({ ms: Date.now(), tree, outcome: "pass" });
  const plain = status === 0 && jobs.every((job) => job.status === "known" && !isKnownTool(job));
  return plain && !files.exists(paths.open(store, tree)) && files.append(paths.journal(store), line, JOURNAL_LIMIT);
}

/** Runs a command as it would run bare, and ends as it did. Every fault of borg's own stops here. */
export async function wrap(request: WrapRequest): Promise<never> {
  const reasons: unknown[] = [];
  const explain = (reason: unknown): void => void reasons.push(reason);
  const runner = await loadRunner(explain);
  async function sayWhy(): Promise<void> {
    if (isOn("BORG_EXPLAIN")) runner.warn((await import("../text/explanation.ts")).explanation(reasons.splice(0)));
  }

  const noted = process.env[NOTED];
  if (noted !== undefined) runner.unset(NOTED);
  const argv = argvOf(request, runner);
  const plan = await planFor(argv, request, runner).catch(explain);
  if (typeof plan !== "object") {
    explain(`the command is not observed${plan ? `: ${plan}` : ""}`);
    await sayWhy();
    return runner.become(argv);
  }

  const captures = { stdout: new Capture(), stderr: new Capture() };
  const start = Date.now();
  const ending = await runner.run(argv, captures);
  const end = Date.now();
  try {
    if (wasCounted(plan, ending, runner)) explain("it passed, and no failure is open here");
    else
      await (await import("./after-run.ts")).afterRun(plan, { start, end, ending, captures, noted }, runner, explain);
  } catch (fault) {
    explain(fault);
  }
  await sayWhy();
  return runner.exit(ending);
}
