import { entryFor, fits, lists } from "../support/word-list.ts";
import { commands as containers } from "./containers/commands.ts";
import { commands as databases } from "./databases/commands.ts";
import { commands as dotnet } from "./dotnet/commands.ts";
import { commands as elixir } from "./elixir/commands.ts";
import { commands as git } from "./git/commands.ts";
import { commands as go } from "./go/commands.ts";
import { commands as javascript } from "./javascript/commands.ts";
import { commands as jvm } from "./jvm/commands.ts";
import { commands as lisp } from "./lisp/commands.ts";
import { commands as native } from "./native/commands.ts";
import { commands as perl } from "./perl/commands.ts";
import { commands as php } from "./php/commands.ts";
import { commands as python } from "./python/commands.ts";
import { commands as ruby } from "./ruby/commands.ts";
import { commands as rust } from "./rust/commands.ts";
import { commands as system } from "./system/commands.ts";
import { commands as tasks } from "./tasks/commands.ts";
import { commands as tex } from "./tex/commands.ts";
import type { Commands } from "./tool.ts";

export const COMMANDS: Commands[] = [
  python,
  javascript,
  native,
  rust,
  go,
  jvm,
  dotnet,
  ruby,
  php,
  perl,
  lisp,
  elixir,
  git,
  containers,
  databases,
  tex,
  tasks,
  system,
];

type WordList = "commonWords" | "prompts" | "sources" | `${"incidental" | "forcing" | "check"}Variables`;

/** Whether some pack's list of words holds this one. */
export function isInPacks(list: WordList, word: string): boolean {
  return COMMANDS.some((pack) => lists(pack[list], word) || fits(pack[list], word));
}

/** The entry for a name, and all the names of that entry, in the first pack that has one. */
export function lookUp<Entry>(
  table: (pack: Commands) => Record<string, Entry> | undefined,
  name: string,
): [names: string, Entry] | undefined {
  for (const pack of COMMANDS) {
    const entries = table(pack);
    const found = entries && entryFor(entries, name);
    if (found) return found;
  }
  return undefined;
}
