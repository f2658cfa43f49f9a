import type { Role } from "../packs/tool.ts";

/** A word of a command: what the program receives, and how to type it. */
export interface Word {
  value: string;
  text: string;
}

/** An environment variable as a command line sets it. */
export interface Setting {
  name: string;
  /** Null when it is unset. */
  value: string | null;
  /** The value as it is typed. */
  text: string;
}

export type { Role };

/** What the arguments of a command ask for, sorted by what they mean for learning. */
export interface Request {
  /** Flags that change the work, as `--name` or `--name=value`. */
  flags: string[];
  /** What the work is done on: packages, sources, URLs. */
  operands: string[];
  /** The tests or files that the run is narrowed to. */
  selection: string[];
  /** Flags that narrow the run. */
  filters: string[];
  /** Flags that force a pass, skip checks or rewrite expectations. */
  forcing: string[];
  /** The tool's own way of changing directory (`make -C api`). */
  chdir: string;
  /** It only prints help, a version or a plan. */
  idle: boolean;
  watch: boolean;
}

/** What is seen of an output: its first or last lines, or whatever a filter lets through. */
export type Shown = { end: "head" | "tail"; lines: number } | "filtered";

/** One simple command, understood. */
export interface Job extends Request {
  shape: string;
  role: Role;
  /** The command as typed, from its launcher on, without settings. */
  text: string;
  /** What must be typed before it: `source .venv/bin/activate && `, `OUT=build && `, `cat dump.sql | `. */
  prefix: string;
  /** What started the tool, the tool's own spelling included: `uv run pytest`. */
  launcher: string;
  settings: Setting[];
  /** Where the command line goes first, relative to where it starts. */
  cd: string;
  /** The file that holds the program, if it is the project's own. */
  script: string;
  /** Files that mark a directory as a package of this tool. */
  manifests: string[];
  /** The tool finds its manifest in a parent directory, and works the same from anywhere below it. */
  climbs: boolean;
  /** Starts of the names of variables that the tool reads. */
  reads: string[];
  /** Whether the status of the whole command line is this job's. */
  status: "known" | "hidden" | "background";
  /** It runs under a `borg run` of its own. */
  wrapped: boolean;
  /** Its text ends in a redirection of its output to a file. */
  redirected?: true;
  /** Its line may have ended, or skipped it, before it ran. */
  conditional?: true;
  /** Set if a pipe or a redirection keeps some of its output from being seen. */
  shown?: Shown;
  /** The other commands of its pipeline, or those inside its loop. */
  beside?: Job[];
  /** It needs more than its text holds, such as piped input or a variable that an earlier line set. */
  adrift?: true;
  /** It never ran, because the `cd` before it found no such folder. */
  missedCd?: string;
}

/** Every simple command of a line, in order. */
export function commandsOf(jobs: Job[]): Job[] {
  return jobs.flatMap((job) => [job, ...commandsOf(job.beside ?? [])]);
}

const TEST_NAME = /(?:^|[^a-z])(?:(?:run|unit)?tests?|specs?|e2e|check|verify|coverage|bench)(?:$|[^a-z])/i;
const LINT_NAME = /lint|fmt|format|type-?check|check[:-]types|clippy|\btsc\b/i;
const SERVER_NAME = /(?:^|[^a-z])(?:dev|serve|start|up|watch(?:er)?|preview|daemon)(?:$|[^a-z])|server|[ :]run$/i;

/** Whether a job's name says that it keeps running: `npm run dev`, `docker compose up`, `redis-server`. */
export function isNamedServer({ shape }: Pick<Job, "shape">): boolean {
  return SERVER_NAME.test(shape);
}

/** What a script or a make target does, going by its name. */
export function roleByName(name: string, otherwise: Role): Role {
  return LINT_NAME.test(name) ? "lint" : TEST_NAME.test(name) ? "test" : otherwise;
}

export function isKnownTool({ role }: Pick<Job, "role">): boolean {
  return role === "test" || role === "lint" || role === "build" || role === "package";
}

/** What a job does. For a script, that goes by its name. */
export function workOf({ role, shape }: Pick<Job, "role" | "shape">): Role {
  return role === "script" ? roleByName(shape, role) : role;
}

/** The `source` commands in front of a job, as they are typed in its directory. */
export function sourcedBy({ prefix }: Pick<Job, "prefix">): string[] {
  return prefix.split(" && ").filter((command) => command.startsWith("source "));
}

/** Settings as they go in front of a command, with a trailing space. */
export function settingsText(settings: Setting[]): string {
  const set = settings.filter(({ value }) => value !== null).map(({ name, text }) => `${name}=${text} `);
  const unset = settings.filter(({ value }) => value === null).map(({ name }) => `-u ${name} `);
  return set.join("") + (unset.length > 0 ? `env ${unset.join("")}` : "");
}

/** The job as one can paste it in its directory, with `more` settings than it had of its own. */
export function commandText(job: Pick<Job, "prefix" | "settings" | "text">, more: Setting[] = []): string {
  const added = more.filter(({ name }) => !job.settings.some((own) => own.name === name));
  return job.prefix + settingsText([...added, ...job.settings]) + job.text;
}
