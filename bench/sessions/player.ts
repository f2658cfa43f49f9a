import { basename, normalize, relative, resolve } from "node:path";
import type { Context } from "../../src/app/context.ts";
import { thisMachine } from "../../src/app/guide/machine.ts";
import { ingest } from "../../src/app/ingest/ingest.ts";
import { mainJob } from "../../src/command/parse.ts";
import { withRecords } from "../../src/learning/recall/guide/collect.ts";
import { keys, type Scar } from "../../src/learning/records.ts";
import { claude } from "../../src/sources/agents/adapters/claude.ts";
import { reportedJobs } from "../../src/sources/agents/reported-jobs.ts";
import { MemoryFailures, MemoryJournal, MemoryRecords } from "../../src/sources/replay/memory-store.ts";
import { MemoryHabits } from "../../src/store/guide/habits.ts";
import { hash64 } from "../../src/support/hash.ts";
import { openingBrief } from "../../src/views/brief.ts";
import { hintText } from "../../src/views/hint.ts";
import { directoryOf, isInside } from "../../src/workspace/locate.ts";
import { Clone, type Files, makeFolder } from "./clone.ts";
import type { RecordedEdit, RecordedRun, Session } from "./recorded.ts";
import type { Told } from "./score.ts";

const DAY_MS = 86_400_000;
const EVENT_MS = 40;

interface Tree {
  clone: Clone;
  context: Context & { memory: MemoryRecords; open: MemoryFailures };
}

/** A run as Claude Code reports it to a hook. */
function payloadOf({ cmd, cwd, exit, output, background, interrupted }: RecordedRun): Record<string, unknown> {
  const call = { cwd, tool_name: "Bash", tool_input: { command: cmd, run_in_background: background } };
  const response = { stdout: output, returnCodeInterpretation: exit === null ? "unknown" : "" };
  return exit || interrupted
    ? {
        ...call,
        hook_event_name: "PostToolUseFailure",
        error: `Exit code ${exit || 1}\n${output}`,
        is_interrupt: interrupted,
      }
    : { ...call, hook_event_name: "PostToolUse", tool_response: response };
}

/** Takes one repository's sessions through the real pipeline, with a store in memory. No recorded command is run. */
export class Player {
  private readonly memory = new MemoryRecords();
  private readonly merged: Files;
  private readonly manifests: Set<string>;
  private readonly homes = new Map<string, { home: string; lastMs: number }>();
  private readonly trees = new Map<string, Tree>();
  private clones = 0;
  private now = Date.UTC(2026, 0);

  constructor(
    private readonly scratch: string,
    manifests: string[],
    /** Hears why borg did or did not recall or learn. */
    private readonly onReason?: (lines: string[]) => void,
  ) {
    this.merged = new Map(manifests.map((path) => [path, "\n"]));
    this.manifests = new Set(manifests.map((path) => basename(path)));
  }

  play(recorded: Session): Told {
    const home = this.homeFor(recorded);
    const top = recorded.root.split("/").slice(0, 3).join("/");
    const start = new RegExp(`(?:(?<=\\\\n)|(?<![\\w./-]))${RegExp.escape(top)}\\b`, "g");
    const session: Session = JSON.parse(JSON.stringify(recorded).replace(start, home + top));
    const tree = this.treeAt(session.root);
    const told: Told = { brief: this.brief(tree), hints: new Map() };
    const heard = new Set<string>();
    for (const [n, event] of session.events.entries()) {
      this.now += EVENT_MS;
      if (event.t === "edit") this.edit(event, tree.clone, session.fresh);
      if (event.t === "run")
        this.onReason?.([`\n${session.session} #${n} ${event.cmd.replaceAll(session.root, ".").slice(0, 200)}`]);
      const hint = event.t === "run" && this.run(event, session.session, heard);
      if (hint) told.hints.set(n, hint.replaceAll(home, ""));
    }
    return told;
  }

  private brief({ context: { habits, workspace, machine } }: Tree): string {
    const tips = withRecords([], this.memory.startingWith(""));
    habits.watchOnly(tips);
    return openingBrief(tips, { files: workspace, machine }).text;
  }

  /** After a pause of a day, work goes on in a new clone, so that no failure stays open across it. */
  private homeFor({ root, events }: Session): string {
    const last = this.homes.get(root);
    const goesOn = last && (events[0]?.ms ?? 0) - last.lastMs <= DAY_MS;
    const home = goesOn ? last.home : `${this.scratch}/${++this.clones}`;
    if (!goesOn) this.addTree(home + root, new Map(this.merged), "repository", this.memory);
    this.homes.set(root, { home, lastMs: events.at(-1)?.ms ?? 0 });
    return home;
  }

  private addTree(root: string, files: Files, repo: string, memory: MemoryRecords): Tree {
    const clone = new Clone(root, files, this.manifests);
    const context: Tree["context"] = {
      memory,
      open: new MemoryFailures(),
      journal: new MemoryJournal(),
      workspace: clone.workspace(repo),
      ledger: { add() {} },
      shared: { scar: () => undefined, mayHaveNote: () => false, family: () => [], protocols: () => [] },
      habits: new MemoryHabits(),
      machine: thisMachine(root),
      elsewhere: (fps) =>
        [...new Set([...this.trees.values()].map((tree) => tree.context.memory))]
          .filter((other) => other !== memory)
          .flatMap((other) => fps.flatMap((fp) => other.get<Scar>(keys.scar(fp)) ?? [])),
      services: () => [],
      patterns: { errors: [], noise: [] },
      home: "",
      mask: () => (text) => text,
      print: hash64,
      explain: (reason) => this.onReason?.(typeof reason === "string" ? [reason] : reason()),
    };
    this.trees.set(root, { clone, context });
    return { clone, context };
  }

  /** A folder outside every clone has a memory of its own. */
  private treeAt(dir: string): Tree {
    for (let folder = dir; folder !== "/"; folder = resolve(folder, "..")) {
      const tree = this.trees.get(folder);
      if (tree && (folder === dir || tree.context.memory === this.memory)) return tree;
    }
    return this.addTree(dir, new Map(), basename(dir), new MemoryRecords());
  }

  private edit({ path, words, whole }: RecordedEdit, clone: Clone, fresh: boolean): void {
    const file = resolve(clone.root, path);
    if (!isInside(clone.root, file) || file === clone.root) return;
    const inside = relative(clone.root, file);
    const change = (text: string): string => `${whole ? "" : text}${words}\n`;
    clone.write(inside, change, this.now);
    if (!fresh) this.merged.set(inside, change(this.merged.get(inside) ?? ""));
  }

  /** The hint for a run, unless the agent has `heard` it in this session. */
  private run(recorded: RecordedRun, session: string, heard: Set<string>): string | undefined {
    const entered = [...recorded.cmd.matchAll(/\bcd ([\w./-]{1,200})/g)].map(([, path = ""]) => path);
    const [isThere] = [".", ...entered]
      .map((path) => resolve(recorded.cwd, path))
      .map((folder) => isInside(this.scratch, folder) && makeFolder(folder));
    const event = claude.read(payloadOf(recorded));
    if (!isThere || event?.kind !== "finished" || !event.cwd) return undefined;
    const [jobs, cwd] = [reportedJobs(event), normalize(event.cwd)];
    const main = mainJob(jobs);
    if (!main) return undefined;
    const dir = directoryOf(main, cwd);
    if (!isInside(this.scratch, dir)) return undefined;
    const { context } = this.treeAt(dir);
    const { exit, interrupted = false, output } = event;
    const span = { start: this.now - 1, end: this.now };
    let text: string | undefined;
    context.open.now = this.now;
    ingest(
      { jobs, cwd, env: null, session, via: "agent", ...span, exit, interrupted, output: () => output },
      context,
      (hint) => {
        const key = `${recorded.agent} ${hint.record.id}`;
        if (heard.has(key)) return false;
        heard.add(key);
        text = `${hintText(hint)} (details: \`borg show ${hint.record.id}\`)`;
        return true;
      },
    );
    return text;
  }
}
