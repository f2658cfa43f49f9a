import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename } from "node:path";
import { readIfPresent } from "../../support/files.ts";
import { SHELL_NAMES, type ShellName } from "./shell.ts";
import { SHELLS } from "./shells.ts";

const PATIENCE_MS = 15_000;

/** A shell as a terminal starts it. */
export interface Start {
  name: ShellName;
  program: string;
  login: boolean;
}

function startOf(program: string, login: boolean): Start | undefined {
  const name = SHELL_NAMES.find((each) => each === basename(program));
  return name && { name, program, login };
}

/** The shell that `SHELL` names. macOS's terminals start login shells, and most others do not. */
export function defaultShell(): Start | undefined {
  return startOf(process.env.SHELL ?? "", process.platform === "darwin");
}

function parentWords(): string[] {
  const listed = readIfPresent(`/proc/${process.ppid}/cmdline`)?.toString().split("\0");
  const ps = () => spawnSync("ps", ["-o", "args=", "-p", `${process.ppid}`], { encoding: "utf8" }).stdout ?? "";
  return (listed ?? ps().trim().split(" ")).filter(Boolean);
}

/** The shell in which borg was typed, if it was. */
export function currentShell(): Start | undefined {
  const [first = "", ...words] = parentWords();
  const has = (flag: RegExp): boolean => words.some((word) => flag.test(word));
  const start = startOf(first.replace(/^-/, ""), first.startsWith("-") || has(/^-[a-z]*l[a-z]*$|^--login$/));
  // Scripts and tools start bash whatever the user's own shell is.
  const runsScript = words.some((word, at) => !word.startsWith("-") && !words[at - 1]?.endsWith("file"));
  return start?.name === "bash" && runsScript && !has(/^-[a-z]*i[a-z]*$/) ? undefined : start;
}

/** A variable's value once a new shell has read its start-up files. Undefined if it never got that far. */
function valueIn({ name, program, login }: Start, variable: string, interactive: boolean): string | undefined {
  const folder = mkdtempSync(`${tmpdir()}/borg-`);
  // A pipe would be held open by whatever the files leave running, such as ssh-agent.
  const answer = `${folder}/answer`;
  const script = `printf %s ${SHELLS[name].rc.expansion(variable)} >${SHELLS[name].literal(answer)}`;
  const inherited = Object.entries(process.env).filter(([key]) => !/^__borg_|^BORG_(?:NOTED|PROGRAMS)$/.test(key));
  const options = {
    // An interactive bash cuts its history file to size as it starts.
    env: { ...Object.fromEntries(inherited), HISTFILE: "" },
    stdio: "ignore",
    // In a session of its own, it cannot take the terminal.
    detached: true,
    timeout: PATIENCE_MS,
    killSignal: "SIGKILL",
  } as const;
  try {
    spawnSync(program, [...(login ? ["-l"] : []), ...(interactive ? ["-i"] : []), "-c", script], options);
    return readIfPresent(answer)?.toString();
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** Whether a new shell loads the set-up. Undefined if it ends or hangs in its start-up files. */
export function loadsSetUp(start: Start): boolean | undefined {
  const id = valueIn(start, "__borg_id", true);
  return id === undefined ? undefined : id !== "";
}

/** The variables by which a new shell finds its start-up files. */
export function startUpVariables(start: Start): NodeJS.ProcessEnv {
  const { movedBy } = SHELLS[start.name].rc;
  return movedBy ? { ...process.env, [movedBy]: valueIn(start, movedBy, false) ?? process.env[movedBy] } : process.env;
}

export function titleOf({ name, login }: Start): string {
  return login ? `login ${name}` : name;
}
