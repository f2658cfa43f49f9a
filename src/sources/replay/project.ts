import type { TrueFix } from "./history.ts";
import { ODDS } from "./presets.ts";
import type { Random } from "./random.ts";
import { CHECKS, type Tool } from "./tools.ts";
import { TROUBLES, type Trouble } from "./troubles.ts";

export const WORDS = (
  "sample batch signal sensor ledger cohort matrix filter window series survey weight region period " +
  "metric series_id label vector anchor budget cursor digest entity factor gauge horizon kernel layer"
).split(" ");
const FIXTURES = ["pyproject.toml", "package.json", "tsconfig.json", "Cargo.toml", "go.mod", "Makefile", "analyze.py"];
export const PROSE = ["README.md", "docs/notes.md"];

/** One true cause of failure. */
export interface Fault {
  id: string;
  trouble: Trouble;
  subject: string;
  /** Where it shows, and where it is mended if an edit does that. */
  file: string;
  home: string;
  era: number;
  fixedBefore: boolean;
}

export function fixOf({ trouble: { cure, remedy }, subject, era, home }: Fault): TrueFix {
  const remedies = remedy ? [remedy(subject, era)] : [];
  return {
    edits: remedy ? [] : [home],
    steps: cure === "step" ? remedies : [],
    words: cure === "setting" ? remedies : [],
  };
}

/** A simulated repository: its files, the errors that it is prone to, and those that it has now. */
export class Project {
  /** The likeliest to be worked on, or to strike, first. */
  readonly sources: string[];
  readonly faults: Fault[] = [];
  readonly present = new Set<Fault>();
  private readonly lines = new Map<string, Map<string, string>>();
  private made = 0;

  constructor(
    files: number,
    private readonly random: Random,
  ) {
    const patterns = [...new Set(CHECKS.map(({ sources }) => sources))];
    this.sources = Array.from({ length: files }, (_, rank) =>
      (patterns[rank % patterns.length] as string).replace("*", `${random.pick(WORDS)}${rank}`),
    );
    while (this.faults.length < files) {
      const fault = this.faults.length > 0 && random.chance(ODDS.lookAlike) ? this.lookAlike() : this.anyFault();
      if (!this.faults.some((other) => isSameCause(other, fault))) this.faults.push(fault);
    }
  }

  files(): Record<string, string> {
    return Object.fromEntries([...FIXTURES, ...PROSE, ...this.sources].map((path) => [path, this.textOf(path)]));
  }

  sourceOf(tool: Tool, except = ""): string {
    return this.random.zipf(this.sources.filter((path) => path !== except && isSourceOf(tool, path)));
  }

  /** Sets or removes one named line of a file, and returns the file's text. */
  write(path: string, name: string, value: string | null): string {
    const lines = this.lines.get(path) ?? new Map<string, string>();
    if (value === null) lines.delete(name);
    else lines.set(name, value);
    this.lines.set(path, lines);
    return this.textOf(path);
  }

  fault(trouble: Trouble, file: string, subject = this.random.pick(WORDS)): Fault {
    const home = trouble.cure === "edit elsewhere" ? this.sourceOf(trouble.tool, file) : file;
    return { id: `cause${++this.made}`, trouble, subject, file, home, era: 0, fixedBefore: false };
  }

  /** From now on the same error needs another fix, and nothing in its output says so. */
  outdate(fault: Fault): void {
    fault.era++;
    fault.home = this.sourceOf(fault.trouble.tool, fault.home);
  }

  private anyFault(): Fault {
    const trouble = this.random.pick(TROUBLES);
    return this.fault(trouble, this.sourceOf(trouble.tool));
  }

  /** Another subject in the same file, or the very same words in another file. */
  private lookAlike(): Fault {
    const { trouble, file, subject } = this.random.zipf(this.faults);
    return this.random.chance(0.5)
      ? this.fault(trouble, file)
      : this.fault(trouble, this.sourceOf(trouble.tool, file), subject);
  }

  private textOf(path: string): string {
    return [...(this.lines.get(path) ?? [])].map(([name, value]) => `${name} = ${value}\n`).join("");
  }
}

function isSourceOf({ sources }: Tool, path: string): boolean {
  return path.endsWith(sources.slice(sources.lastIndexOf(".")));
}

/** The same words are several causes only if each is mended in the file that raised it. */
function isSameCause(a: Fault, b: Fault): boolean {
  const sameWords = a.subject === b.subject || a.trouble.message.length === 0;
  return a.trouble === b.trouble && sameWords && (a.file === b.file || a.trouble.cure !== "edit here");
}
