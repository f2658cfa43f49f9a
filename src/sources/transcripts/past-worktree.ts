import { relative } from "node:path";
import type { Context } from "../../app/context.ts";
import type { DiskContext } from "../../app/disk-context.ts";
import { ingest } from "../../app/ingest/ingest.ts";
import { isIgnored } from "../../command/ignored.ts";
import type { Job } from "../../command/job.ts";
import { mainJob } from "../../command/parse.ts";
import { areOnlyLooks } from "../../command/step.ts";
import type { Entry } from "../../learning/journal.ts";
import { complaintsIn } from "../../reading/complaints.ts";
import { MemoryHabits } from "../../store/guide/habits.ts";
import { lists } from "../../support/word-list.ts";
import { isInterrupted } from "../agents/event.ts";
import { outputOf } from "../agents/hook/output.ts";
import { MemoryFailures, MemoryJournal } from "../replay/memory-store.ts";
import type { Novelty, PastMemory } from "./past-memory.ts";
import { PastWorkspace } from "./past-workspace.ts";
import type { Command, FileChange } from "./transcript.ts";

/** Looks that edit files, which only git would have shown. */
function editsUnseen({ role, shape, text, redirected }: Job): boolean {
  const inPlace = lists("sed perl", shape) && /\s-[a-zA-Z]*i/.test(text);
  return role === "look" && (!!redirected || inPlace || lists("tee patch apply_patch", shape));
}

/** One worktree's past, taken through the pipeline of live runs with open failures and a journal of its own. */
export class PastWorktree {
  private readonly open = new MemoryFailures();
  private readonly journal = new MemoryJournal();
  private readonly workspace: PastWorkspace;
  private readonly context: Context;

  constructor(
    private readonly disk: DiskContext,
    private readonly memory: PastMemory,
    tree: string,
  ) {
    this.workspace = new PastWorkspace(disk.workspace, tree);
    const { open, journal, workspace } = this;
    this.context = {
      ...disk,
      memory,
      open,
      journal,
      workspace,
      ledger: { add() {} },
      habits: new MemoryHabits(),
      isPast: true,
      elsewhere: () => [],
      services: () => [],
      explain() {},
    };
  }

  edit({ ms, path, shown }: FileChange): void {
    this.open.now = ms;
    this.workspace.note({ ms, shown, path: relative(this.workspace.root, path) }, this.open.any());
  }

  /** Returns what a hook would have journalled. */
  run(action: Command, jobs: Job[], novelty: Novelty): Entry[] {
    const { session, cwd, start, ms, exit } = action;
    const { settings } = this.disk;
    this.open.now = ms;
    this.memory.playing = { ms, novelty };
    const main = mainJob(jobs);
    const isOpen = this.open.any();
    if (jobs.some(editsUnseen)) this.workspace.note({ ms: start, path: null, shown: undefined }, isOpen);
    const isIdle = exit === 0 && !isOpen && areOnlyLooks(jobs) && complaintsIn(action.output).length === 0;
    if (!main || isIgnored(main, settings.ignore) || isIdle) return [];
    let text: string | undefined;
    // A file that held the rest of the output may be another's by now.
    const output = (): string => (text ??= outputOf({ output: action.output, exit }, settings));
    const run = { jobs, cwd, env: null, session, start, end: ms, exit, interrupted: isInterrupted(action), output };
    ingest({ ...run, via: "agent" }, this.context, () => false);
    return this.journal.news();
  }
}
