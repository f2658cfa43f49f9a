import type { HistoryEvent, RunEvent } from "./history.ts";
import { ODDS } from "./presets.ts";
import { type Fault, fixOf, PROSE, type Project } from "./project.ts";
import type { Random } from "./random.ts";
import type { Tool } from "./tools.ts";
import { FLAKES } from "./troubles.ts";

export type Events<Result = void> = Generator<HistoryEvent, Result>;

/** What the sessions of one trace share. */
export interface Stage {
  project: Project;
  random: Random;
  ms: number;
}

/** The single acts of one person or agent in the project. */
export class Session {
  /** The settings that it has learned to pass, by the cause that they cure. */
  private readonly settings = new Map<Fault, string>();

  constructor(
    private readonly name: string,
    readonly stage: Stage,
  ) {}

  edit(path: string, line: string, value: string | null = this.stage.random.hex(6)): HistoryEvent {
    return { event: "edit", ...this.later(60), path, text: this.stage.project.write(path, line, value) };
  }

  unrelatedEdit(): HistoryEvent {
    const { random, project } = this.stage;
    return this.edit(
      random.chance(0.3) ? random.pick(PROSE) : random.zipf(project.sources),
      `part${random.between(1, 6)}`,
    );
  }

  command(cmd: string, output: string, exit = 0): RunEvent {
    const start = this.later(40).ms;
    return { event: "run", start, ...this.later(20), cmd, exit, output };
  }

  look(path: string): HistoryEvent {
    const { random } = this.stage;
    if (random.chance(0.15)) return this.command(`grep -n TODO ${path}`, "", 1);
    const [cmd, output] = random.pick([
      [`cat ${path}`, 'if not rows:\n    raise ValueError("error: no rows")\n'],
      [`git log --oneline -1 ${path}`, `${random.hex(7)} Fix the error in the failed import\n`],
      [`wc -l ${path}`, `${random.between(20, 400)} ${path}\n`],
    ] as const);
    return this.command(cmd, output);
  }

  compaction(): HistoryEvent {
    this.settings.clear();
    return { event: "compaction", ...this.later(5) };
  }

  /** Runs a tool on the project as it is now. */
  *check(tool: Tool): Events<Fault | "flake" | "pass"> {
    const { random, project } = this.stage;
    const known = [...this.settings].filter(([{ trouble }]) => trouble.tool === tool).map(([, setting]) => setting);
    const verbosity = tool.verbosity.length > 0 && random.chance(0.2) ? [random.pick(tool.verbosity)] : [];
    const cmd = [...known, tool.command, ...verbosity].join(" ");
    const uncured = [...project.present].filter(
      (fault) => fault.trouble.tool === tool && !fixOf(fault).words.some((word) => known.includes(word)),
    );
    const fault = uncured.findLast(({ trouble }) => trouble.hides) ?? uncured[0];
    const flake = FLAKES.get(tool);
    if (fault) {
      const { id, trouble, subject, file, fixedBefore } = fault;
      const output = tool.failed({ message: trouble.message(subject, random), file, topic: subject }, random);
      yield { ...this.command(cmd, output, tool.exit), truth: { cause: id, fix: fixOf(fault), repeat: fixedBefore } };
      return fault;
    }
    if (flake && random.chance(ODDS.flake)) {
      const output = tool.failed({ message: flake(random), file: project.sourceOf(tool), topic: "server" }, random);
      const truth = { cause: `flaky ${tool.command}`, fix: { edits: [], steps: [], words: [] }, repeat: false };
      yield { ...this.command(cmd, output, tool.exit), truth };
      return "flake";
    }
    yield this.command(cmd, tool.passed(random));
    return "pass";
  }

  /** Brings a fault about. */
  *cause(fault: Fault): Events {
    const { random, project } = this.stage;
    const { cure, hides } = fault.trouble;
    // A compiler that points at the faulty line is never wrong about the file.
    const canGoStale = fault.fixedBefore && !(hides && cure === "edit here");
    if (canGoStale && random.chance(ODDS.stale)) project.outdate(fault);
    if (fault.fixedBefore && cure !== "edit here" && random.chance(ODDS.roam))
      fault.file = project.sourceOf(fault.trouble.tool, fault.home);
    project.present.add(fault);
    for (const path of fixOf(fault).edits) yield this.edit(path, fault.id, "broken");
  }

  /** Applies the true fix, unless the other session has. */
  *cure(fault: Fault): Events {
    const { present } = this.stage.project;
    if (!present.has(fault)) return;
    const { edits, steps, words } = fixOf(fault);
    fault.fixedBefore = true;
    // A setting stays needed, by this session after a compaction and by the other one.
    for (const word of words) this.settings.set(fault, word);
    if (words.length === 0) present.delete(fault);
    for (const path of edits) yield this.edit(path, fault.id, "mended");
    for (const step of steps) yield this.command(step, "done\n");
  }

  private later(mostSeconds: number): { ms: number; session: string } {
    this.stage.ms += this.stage.random.between(200, mostSeconds * 1000);
    return { ms: this.stage.ms, session: this.name };
  }
}
