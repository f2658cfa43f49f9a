import type { Context } from "../../app/context.ts";
import { ingest } from "../../app/ingest/ingest.ts";
import { scriptJobs } from "../../command/script.ts";
import type { Entry } from "../../learning/journal.ts";
import type { Hint } from "../../learning/recall/hint.ts";
import type { Run } from "../../learning/run.ts";
import { Capture } from "../../reading/clean/capture.ts";
import { secretMask } from "../../secrets/mask.ts";
import { MemoryHabits } from "../../store/guide/habits.ts";
import { hash64 } from "../../support/hash.ts";
import type { HistoryEvent, RunEvent } from "./history.ts";
import { MemoryFailures, MemoryJournal, MemoryRecords } from "./memory-store.ts";
import { MemoryWorkspace } from "./memory-workspace.ts";

/** What the pipeline made of one run. */
export interface Played {
  entries: Entry[];
  hint: Hint | undefined;
}

function freshContext(name: string, files: Record<string, string>) {
  return {
    memory: new MemoryRecords(),
    open: new MemoryFailures(),
    journal: new MemoryJournal(),
    workspace: new MemoryWorkspace(name, files),
    ledger: { add() {} },
    shared: { scar: () => undefined, mayHaveNote: () => false, family: () => [], protocols: () => [] },
    habits: new MemoryHabits(),
    machine: { shell: "", fileOf: () => undefined },
    elsewhere: () => [],
    services: () => [],
    patterns: { errors: [], noise: [] },
    home: "",
    mask: (text, variables) => secretMask(variables ?? {}, text),
    print: hash64,
    explain() {},
  } satisfies Context;
}

/** A run as the wrapper would have seen it: with its output bounded, and without its truth. */
function runOf({ cmd, session, start, ms, exit, output }: RunEvent, cwd: string): Run {
  function captured(): string {
    const capture = new Capture();
    capture.push(Buffer.from(output));
    return capture.text();
  }
  const jobs = scriptJobs(cmd);
  return { jobs, cwd, env: {}, session, via: "run", start, end: ms, exit, interrupted: false, output: captured };
}

/** Takes a history through the real pipeline, with a store that exists only in memory. */
export class Player {
  private traces = 0;
  private context = freshContext("trace-0", {});

  play(event: HistoryEvent): Played {
    const { workspace, open, journal } = this.context;
    let hint: Hint | undefined;
    if (event.event === "trace") this.context = freshContext(`trace-${++this.traces}`, event.files);
    if (event.event === "edit") workspace.write(event);
    if (event.event === "run") {
      open.now = event.ms;
      ingest(runOf(event, workspace.root), this.context, (told) => {
        hint = told;
        return true;
      });
    }
    return { entries: journal.news(), hint };
  }
}
