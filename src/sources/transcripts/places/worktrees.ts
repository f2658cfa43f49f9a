import { dirname, join, relative, resolve } from "node:path";
import { contextAt } from "../../../app/site.ts";
import type { Job } from "../../../command/job.ts";
import { readForgotten } from "../../../store/forgotten.ts";
import { treeId } from "../../../store/layout.ts";
import { reportedJobs } from "../../agents/reported-jobs.ts";
import { PastMemory } from "../past-memory.ts";
import { PastWorktree } from "../past-worktree.ts";
import type { Command, FileChange } from "../transcript.ts";
import type { Place, Places } from "./places.ts";

const CD_FAILED = /\bcd:.*no such file/i;
const EXPANDED = /[$`*]|(?:^|\/)-$/;

/** A command as it would be spelled in today's checkout. */
export interface Placed {
  worktree: PastWorktree;
  command: Command;
  jobs: Job[];
}

/** Where a job ran, as the transcript spells it. A `cd` through a variable cannot be followed. */
export function folderOf({ cwd, output }: Command, job: Job | undefined): string {
  const cd = job?.cd.replace(/^(?:~|\$HOME)(?=\/|$)/, process.env.HOME ?? "~");
  return !cd || EXPANDED.test(cd) || CD_FAILED.test(output) ? cwd : resolve(cwd, cd);
}

function respelled(text: string, { spelled, was, root }: Place): string {
  const others = [spelled, was].filter((path) => path !== root && path.length > 1 && text.includes(path));
  if (others.length === 0) return text;
  const paths = new RegExp(String.raw`(?<![\w.-])(?:${others.map(RegExp.escape).join("|")})(?![\w.-])`, "g");
  return text.replace(paths, () => root);
}

/** The worktrees that transcripts name, each opened once. One that has been removed keeps episodes of its own. */
export class Worktrees {
  readonly memories = new Map<string, PastMemory>();
  private readonly opened = new Map<string, PastWorktree>();

  constructor(
    private readonly store: string,
    private readonly places: Places,
  ) {}

  /** A command that ran in this folder. Undefined if that is gone and belongs to no checkout. */
  async placed(action: Command, jobs: Job[], folder: string): Promise<Placed | undefined> {
    const place = this.places.of(folder);
    if (!place) return undefined;
    const worktree = this.opened.get(place.was) ?? (await this.open(place));
    const started = this.places.of(action.cwd);
    const cwd = started?.dir ?? place.dir;
    if (started && place.spelled === place.root) return { worktree, command: { ...action, cwd }, jobs };

    const command = {
      ...action,
      cwd,
      command: respelled(action.command, place),
      output: respelled(action.output, place),
    };
    const cdOf = (job: Job | undefined): string => {
      const target = folderOf(action, job);
      return relative(cwd, this.places.of(target)?.dir ?? target);
    };
    return { worktree, command, jobs: reportedJobs(command).map((job, nth) => ({ ...job, cd: cdOf(jobs[nth]) })) };
  }

  /** Tells an edit to the worktree in which the file lies, if any command has run there. */
  edit(change: FileChange): void {
    // Outside git, the worktree is the nearest folder above in which a command ran.
    for (let dir = dirname(change.path); dir !== dirname(dir); dir = dirname(dir)) {
      const place = this.places.of(dir);
      const worktree = place && this.opened.get(place.was);
      if (place) worktree?.edit({ ...change, path: join(place.dir, relative(dir, change.path)) });
      if (worktree || place?.git) return;
    }
  }

  private async open({ root, was }: Place): Promise<PastWorktree> {
    const disk = await contextAt(
      root,
      () => {},
      () => {},
    );
    const { repo } = disk.workspace;
    const memory = this.memories.get(repo) ?? new PastMemory(disk.memory, readForgotten(this.store, repo));
    const worktree = new PastWorktree(disk, memory, treeId(was));
    this.memories.set(repo, memory);
    this.opened.set(was, worktree);
    return worktree;
  }
}
