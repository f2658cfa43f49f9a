import { nameOfBytes } from "./file-names.ts";

const OUTPUT_LIMIT = 32 * 1024 * 1024;

/** Inside a hook, git's variables would steer borg's git. Only those that say where git and its settings are stay. */
const REDIRECTING = /^GIT_(?!EXEC_PATH$|CONFIG_(?:GLOBAL|SYSTEM|NOSYSTEM|COUNT|KEY_\d+|VALUE_\d+)$)/;

/** git could not answer: it is missing, it refused, or the time is up. */
export class GitUnavailable extends Error {}

/** Runs git and returns its output. */
export type Git = (args: string[], input?: string) => Buffer;

interface Done {
  ok: boolean;
  stdout: Buffer;
  stderr: string;
}

function spawn(argv: string[], cwd: string, timeout: number, input: string): Done {
  const inherited = Object.entries(process.env).filter(([name]) => !REDIRECTING.test(name));
  // Without optional locks, `git status` leaves the index alone.
  const env = { ...Object.fromEntries(inherited), GIT_OPTIONAL_LOCKS: "0", GIT_NO_LAZY_FETCH: "1", LC_ALL: "C" };
  const options = { cwd, env, timeout, maxBuffer: OUTPUT_LIMIT, killSignal: "SIGKILL" } as const;
  if (typeof Bun !== "undefined") {
    // `node:child_process` would cost more than git itself.
    const done = Bun.spawnSync(argv, { ...options, stdin: input ? Buffer.from(input) : "ignore" });
    return { ok: done.success, stdout: done.stdout, stderr: done.stderr.toString() };
  }
  const done = process.getBuiltinModule("node:child_process").spawnSync("git", argv.slice(1), { ...options, input });
  return { ok: done.status === 0, stdout: done.stdout, stderr: String(done.stderr ?? done.error) };
}

/** Time for git, shared by all its calls in one run. */
export interface Budget {
  leftMs: number;
}

export function gitIn(root: string, budget: Budget): Git {
  return (args, input = "") => {
    const started = performance.now();
    let problem = "its time budget is spent";
    try {
      // A file system monitor is a hook of the repository's.
      const argv = ["git", "--literal-pathspecs", "-c", "core.fsmonitor=false", ...args];
      const done = budget.leftMs >= 1 ? spawn(argv, root, Math.ceil(budget.leftMs), input) : undefined;
      if (done?.ok) return done.stdout;
      problem = done?.stderr.trim() || problem;
    } catch (fault) {
      problem = (fault as Error).message;
    } finally {
      budget.leftMs -= performance.now() - started;
    }
    throw new GitUnavailable(`git ${args[0]}: ${problem}`);
  };
}

/** The result of some git work, or null if git could not answer. */
export function unlessUnavailable<Result>(work: () => Result, onFault: (fault: unknown) => void): Result | null {
  try {
    return work();
  } catch (fault) {
    if (!(fault instanceof GitUnavailable)) throw fault;
    onFault(fault);
    return null;
  }
}

/** The fields of `-z` output. */
export function fields(output: Buffer): string[] {
  const text = output.toString();
  if (!text.includes("\ufffd")) return text.split("\0").slice(0, -1);
  return output.toString("latin1").split("\0").slice(0, -1).map(nameOfBytes);
}
