import { quote } from "../src/command/quote.ts";
import { initLine } from "../src/sources/shell/rc-file.ts";
import type { Case } from "./case.ts";
import type { Scene } from "./scene.ts";
import { compare, type Trial } from "./timing.ts";

const PROMPT_MS = 1;
const LINES = 200;

/** How each shell starts with no settings of its own. Only an interactive fish does without a search of the PATH. */
const SHELLS = {
  bash: { bare: ["bash", "--norc"], script: "-c" },
  zsh: { bare: ["zsh", "-f"], script: "-c" },
  fish: { bare: ["fish", "--no-config"], script: "-ic" },
};

type Shell = keyof typeof SHELLS;

/** The time that a shell on a terminal takes for each of many lines. */
function typing({ cwd, env }: Scene, shell: Shell, setUp: string, line: string): Trial {
  return async () => {
    const marks: number[] = [];
    let shown = "";
    const child = Bun.spawn([...SHELLS[shell].bare, "-i"], {
      cwd,
      env: { ...env, TERM: "dumb", LANG: "C.UTF-8" },
      terminal: {
        data(terminal, bytes) {
          shown += Buffer.from(bytes).toString();
          if (!shown.includes(`mark-${marks.length}-0`)) return;
          marks.push(performance.now());
          terminal.write(marks.length === 1 ? `${`${line}\n`.repeat(LINES)}printf 'mark-1-%s' 0\n` : "exit\n");
        },
      },
    });
    // fish's own prompt starts programs, whose time varies by more than the hooks take.
    if (shell === "fish") child.terminal?.write("function fish_prompt; end\n");
    child.terminal?.write(`${setUp}\nprintf 'mark-0-%s' 0\n`);
    await child.exited;
    child.terminal?.close();
    return ((marks[1] ?? Number.NaN) - (marks[0] ?? 0)) / LINES;
  };
}

function start(shell: Shell): Case {
  return {
    what: `a ${shell} that evaluates its set-up, against an empty binary + one that evaluates nothing`,
    target: 1.9,
    measure({ scene, empty }) {
      const here = scene();
      const { bare, script } = SHELLS[shell];
      const evaluating = (program: string): Trial => here.timed([...bare, script, initLine(shell, program)]);
      return compare(60, evaluating(here.binary), empty, evaluating("/bin/true"));
    },
  };
}

function lineCase(shell: Shell, what: string, line: string, prepare: string, limitMs?: number): Case {
  return {
    what: `${what} in ${shell}, against the same without the set-up`,
    async measure({ scene }) {
      const here = scene();
      here.write("Makefile", "all:\n");
      here.sh(prepare.replace("borg", quote(here.binary)));
      const times = await compare(
        9,
        typing(here, shell, initLine(shell, here.binary), line),
        typing(here, shell, ":", line),
      );
      const added = times.ms - times.againstMs;
      const remark = `adds ${added.toFixed(2)} ms${limitMs ? ` of ${limitMs}` : ""}`;
      return { ...times, remark, missed: !(added < (limitMs ?? Number.POSITIVE_INFINITY)) };
    },
  };
}

export const SHELL_CASES: Record<string, Case> = Object.fromEntries(
  (Object.keys(SHELLS) as Shell[]).flatMap((shell) => [
    [shell === "bash" ? "shell" : `shell-${shell}`, start(shell)],
    [`prompt-${shell}`, lineCase(shell, "a line that runs a builtin", "ulimit -n", ":", PROMPT_MS)],
    [`program-${shell}`, lineCase(shell, "a program that is not wrapped", "mkdir -p .", ":")],
    [`noted-${shell}`, lineCase(shell, "that while a failure is open", "mkdir -p .", "! borg run ./job.sh")],
    [`wrapped-${shell}`, lineCase(shell, "a pass of make", "make -s", ":")],
  ]),
);
