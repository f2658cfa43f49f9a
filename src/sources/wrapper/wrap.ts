import type { Command, Runner } from "../../process/child.ts";
import { loadRunner } from "../../process/runner.ts";
import { Capture } from "../../reading/clean/capture.ts";
import { countPass } from "../../store/plain-pass.ts";
import { handedPrograms, PROGRAMS } from "../../support/handed-programs.ts";
import { isOn } from "../../support/switches.ts";
import { NOTED } from "../shell/variable.ts";
import type { Observer } from "./observer.ts";
import { argvOf, planFor, type WrapRequest } from "./plan.ts";

/** Gives the command what it would have had from the shell itself. */
function undoHandOver({ argv: [word = ""], file }: Command, runner: Runner): void {
  const handed = handedPrograms();
  // A shell sets `_` to the file that it starts. A script that is typed with its path reaches borg by a function.
  const started = file ?? (handed && word.includes("/") ? word : undefined);
  if (started && process.env._ !== undefined) runner.setVariable("_", started);
  if (!handed) return;
  runner.setVariable(PROGRAMS, undefined);
  if (handed.openFiles) runner.limitOpenFiles(handed.openFiles);
}

/** Runs a command as it would run bare, and ends as it did. Every fault of borg's own stops here. */
export async function wrap(request: WrapRequest): Promise<never> {
  const reasons: unknown[] = [];
  const explain = (reason: unknown): void => void reasons.push(reason);
  const runner = await loadRunner(explain);
  async function sayWhy(): Promise<void> {
    if (isOn("BORG_EXPLAIN"))
      runner.warn((await import("../../support/explanation.ts")).explanation(reasons.splice(0)));
  }

  const noted = process.env[NOTED];
  if (noted !== undefined) runner.setVariable(NOTED, undefined);
  const argv = argvOf(request, runner);
  const command = { argv, file: request.file || undefined };
  undoHandOver(command, runner);
  const plan = await planFor(argv, request, runner).catch(explain);
  if (typeof plan !== "object") {
    explain(`the command is not observed${plan ? `: ${plan}` : ""}`);
    await sayWhy();
    return runner.become(command);
  }

  const { settings, mayOnlyLook } = plan;
  const isOwnError =
    settings.errorPatterns.length > 0 ? (await import("../../app/patterns.ts")).ownErrorTest(settings) : undefined;
  const captures = { stdout: new Capture(isOwnError), stderr: new Capture(isOwnError) };
  let { jobs } = plan;
  let onlyLooks = false;
  let observer: Promise<Observer> | undefined;
  let isWatched = true;
  const prepare = (): Promise<Observer> =>
    (observer ??= import("./observer.ts").then(({ observerFor }) =>
      observerFor({ ...plan, jobs, captures, noted }, runner, explain),
    ));
  async function started(): Promise<void> {
    // The shell's notes may hold steps, whatever this command is.
    if (mayOnlyLook && !noted) ({ jobs, onlyLooks } = await (await import("./jobs.ts")).ownJobs(argv, jobs));
    if (!onlyLooks) await prepare();
  }
  const ending = await runner.run(command, captures, {
    async started() {
      if (!plan.plain) await started().catch(explain);
    },
    async tick(interject) {
      if (!isWatched || onlyLooks || (!observer && captures.stdout.size + captures.stderr.size === 0)) return;
      try {
        (await prepare()).tick(interject);
      } catch (fault) {
        isWatched = false;
        explain(fault);
      }
    },
  });
  const end = Date.now();
  try {
    const counted =
      ending.status === 0 &&
      (plan.plain || onlyLooks) &&
      countPass(plan.store, plan.worktree.tree, onlyLooks, runner.files);
    if (counted) explain("it passed, and no failure that it could end is open here");
    else if (ending.hostedShell) explain("the command is not observed: a shell was used inside it");
    else await (await prepare()).finish(ending, end);
  } catch (fault) {
    explain(fault);
  }
  await sayWhy();
  return runner.exit(ending);
}
