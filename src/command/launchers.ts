import { isBorg } from "../text/name.ts";
import type { Setting, Word } from "./job.ts";
import { quote } from "./quote.ts";
import { lists } from "./tools/tool.ts";

interface Launcher {
  /** The words that start it. */
  words: string;
  /** Its flags that take a value. */
  values?: string;
  /** How many operands of its own precede the command. */
  operands?: number;
  /** The word that ends its own, if it is there. */
  until?: string;
  /** It changes nothing about the work, so adding it is no fix. */
  neutral?: true;
}

const LAUNCHERS: Launcher[] = [
  ...["time", "nohup", "exec", "command", "builtin", "noglob"].map((words) => ({ words, neutral: true as const })),
  { words: "nice", values: "-n", neutral: true },
  { words: "stdbuf", values: "-i -o -e", neutral: true },
  { words: "timeout", values: "-k -s", operands: 1, neutral: true },
  { words: "sudo", values: "-u -g" },
  { words: "doas", values: "-u" },
  { words: "xvfb-run", values: "-s -n" },
  { words: "npx", values: "-p --package" },
  ...["bunx", "bun x", "pnpx", "pnpm exec", "pnpm dlx", "npm exec", "yarn exec", "yarn dlx"].map((words) => ({
    words,
  })),
  ...["poetry run", "pipenv run", "pdm run", "hatch run", "pipx run", "bundle exec"].map((words) => ({ words })),
  ...["uv run", "uvx"].map((words) => ({ words, values: "-p --python --with --group --extra --from --env-file" })),
  ...["conda run", "mamba run", "micromamba run"].map((words) => ({ words, values: "-n -p --name --prefix" })),
  { words: "coverage run", values: "--source --rcfile" },
  { words: "rustup run", operands: 1 },
  { words: "direnv exec", operands: 1 },
  ...["mise exec", "mise x"].map((words) => ({ words, until: "--" })),
  ...["doppler run", "op run", "infisical run"].map((words) => ({ words, until: "--" })),
  ...["rtk proxy", "rtk test", "rtk err", "rtk"].map((words) => ({ words, neutral: true as const })),
  { words: "dotenv", values: "-e -f" },
  { words: "corepack" },
  { words: "cross-env" },
];

const ASSIGNMENT = /^[A-Za-z_]\w*=/;

/** A command with its launchers taken off. */
export interface Launched {
  /** The program and its arguments. */
  words: Word[];
  /** The whole command as it is shown: without settings, and without borg. */
  shown: Word[];
  launcher: string[];
  settings: Setting[];
  wrapped: boolean;
}

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

export function settingOf({ value, text }: Word): Setting {
  const name = value.slice(0, value.indexOf("="));
  const rest = value.slice(name.length + 1);
  return { name, value: rest, text: text.startsWith(`${name}=`) ? text.slice(name.length + 1) : quote(rest) };
}

/** How many words `env` and its settings take, or 0 if it does more than set variables. */
function takeEnv(words: Word[], settings: Setting[]): number {
  const found: Setting[] = [];
  for (let at = 1; at < words.length; at++) {
    const word = words[at] as Word;
    if (word.value === "-u") found.push({ name: words[++at]?.value ?? "", value: null, text: "" });
    else if (ASSIGNMENT.test(word.value)) found.push(settingOf(word));
    else if (word.value.startsWith("-") && word.value !== "--") return 0;
    else if (word.value !== "--") {
      settings.push(...found);
      return at;
    }
  }
  return 0;
}

/** How many words a launcher takes, with its own flags and operands. */
function lengthOf({ words: start, values, operands = 0, until }: Launcher, words: Word[]): number {
  const end = words.findIndex(({ value }) => value === until);
  if (end >= 0) return end + 1;
  let at = start.split(" ").length;
  for (let word = words[at]?.value; word?.startsWith("-") || (word && ASSIGNMENT.test(word)); word = words[at]?.value) {
    at += lists(values, word) ? 2 : 1;
    if (word === "--") break;
  }
  return at + operands;
}

export function takeLaunchers(all: Word[]): Launched {
  const launched: Launched = { words: all, shown: [], launcher: [], settings: [], wrapped: false };
  for (;;) {
    const { words } = launched;
    const first = baseName(words[0]?.value ?? "");
    const firstTwo = `${first} ${words[1]?.value}`;
    const borg = isBorg(first) && words[1]?.value === "run";
    const known = borg ? { words: firstTwo } : LAUNCHERS.find(({ words }) => words === first || words === firstTwo);
    const length = first === "env" ? takeEnv(words, launched.settings) : known ? lengthOf(known, words) : 0;
    const own = words.slice(0, length);
    // `command -v x` asks about a command, and `borg run -c` holds a script.
    const asks = own.some(({ value }) => (first === "command" && /^-[vV]$/.test(value)) || (borg && value === "-c"));
    if (length === 0 || length >= words.length || asks) {
      return { ...launched, shown: [...launched.shown, ...words], wrapped: launched.wrapped || borg };
    }
    launched.words = words.slice(length);
    launched.wrapped ||= borg;
    if (borg || !known) continue;
    launched.shown.push(...own);
    if (!known.neutral) launched.launcher.push(...own.map(({ value }) => value));
  }
}
