import { COMMANDS } from "../packs/commands.ts";
import type { Launcher } from "../packs/tool.ts";
import { baseName } from "../support/base-name.ts";
import { isBorg } from "../support/name.ts";
import { lists } from "../support/word-list.ts";
import type { Setting, Word } from "./job.ts";
import { quote } from "./quote.ts";
import { firstOperand } from "./request.ts";
import { toolNamed } from "./tool-named.ts";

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
function lengthOf({ values, operands = 0, until }: Launcher, start: number, words: Word[]): number {
  const end = words.findIndex(({ value }) => value === until);
  if (end >= 0) return end + 1;
  let at = start;
  for (let word = words[at]?.value; word?.startsWith("-") || (word && ASSIGNMENT.test(word)); word = words[at]?.value) {
    at += lists(values, word) ? 2 : 1;
    if (word === "--") break;
  }
  return at + operands;
}

function launcherNamed(...starts: string[]): Launcher | undefined {
  for (const { launchers } of COMMANDS) {
    const found = launchers?.find(({ words }) => starts.includes(words));
    if (found) return found;
  }
  return undefined;
}

/** A launcher and where its name ends. Its own flags may stand before its second word. */
function launcherAt(words: Word[]): [launcher: Launcher | undefined, start: number] {
  const first = baseName(words[0]?.value ?? "");
  const tool = words[1]?.value.startsWith("-") ? toolNamed(first) : undefined;
  const second = tool
    ? firstOperand(
        words.slice(1).map(({ value }) => value),
        [tool],
      ) + 1
    : 1;
  const two = `${first} ${words[second]?.value}`;
  const launcher = launcherNamed(`${two} ${words[second + 1]?.value}`, two, first);
  const length = launcher?.words.split(" ").length ?? 0;
  return [launcher, length > 1 ? second + length - 1 : length];
}

export function takeLaunchers(all: Word[]): Launched {
  const launched: Launched = { words: all, shown: [], launcher: [], settings: [], wrapped: false };
  for (;;) {
    const { words } = launched;
    const first = baseName(words[0]?.value ?? "");
    const borg = isBorg(first) && words[1]?.value === "run";
    const [known, start]: ReturnType<typeof launcherAt> = borg ? [{ words: first }, 2] : launcherAt(words);
    const length = first === "env" ? takeEnv(words, launched.settings) : known ? lengthOf(known, start, words) : 0;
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
