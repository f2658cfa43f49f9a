import type { Tool } from "../packs/tool.ts";
import { fits, lists } from "../support/word-list.ts";
import type { Request } from "./job.ts";
import { flagName } from "./words.ts";

type Meaning = "work" | "quiet" | "filters" | "forcing" | "idle" | "watch" | "chdir";

const MEANINGS: Meaning[] = ["chdir", "filters", "forcing", "idle", "watch", "quiet", "work"];
/** With one of these, a pass may say nothing about a failure. */
const NARROWING = ["filters", "forcing", "idle"] as const;
/** With more letters that the tool is not known to have, a word is rather a flag and its value: `-bfeature`. */
const UNKNOWN_LETTERS = 2;

/** What these flags mean to nearly every program. */
const EVERY_TOOL: Partial<Tool> = {
  quiet: "-v -q --verbose --quiet --silent --debug --color --colors --no-color --no-colors --progress --log-level=",
  idle: "--help --version -help -version --dry-run --dryrun --dry_run --dry -dry-run --noop --no-op --what-if --pretend",
  watch: "--watch",
  forcing:
    "--force --force-with-lease --no-verify --no-check --no-check-certificate --insecure --allow-dirty --exit-zero " +
    "--ignore-errors --ignore-engines --ignore-scripts --ignore-platform-reqs --passWithNoTests --bless --no-gpg-sign " +
    "--no-checks --no-tests --no-validate --no-lint --no-verify-ssl --insecure-skip-tls-verify --admin",
};
const SKIPS_OR_REWRITES = /^-(?:-|D)(?:skip|update-?(?:snap|golden|baseline)|snapshot-update|[\w.-]+\.skip\b)/i;

interface Flag {
  meaning: Meaning;
  takesValue: boolean;
}

function lookUp(name: string, layers: Partial<Tool>[]): Flag | undefined {
  for (const layer of layers) {
    for (const meaning of MEANINGS) {
      if (lists(layer[meaning], name)) return { meaning, takesValue: false };
      if (lists(layer[meaning], `${name}=`)) return { meaning, takesValue: true };
    }
  }
  // Where flags are words after one dash, two do as well.
  return /^--\w\w/.test(name) && layers.some(({ wordFlags }) => wordFlags) ? lookUp(name.slice(1), layers) : undefined;
}

/** The meaning that a whole word has by a pattern, whatever its flag means with other values. */
function patternMeaning(word: string, layers: Partial<Tool>[]): Meaning | undefined {
  return NARROWING.find((meaning) => layers.some((layer) => fits(layer[meaning], word)));
}

/** Splits `-xvs` and `-j8`. A word with unknown letters stays whole, unless it would hide a flag like `-f`. */
function unbundle(word: string, layers: Partial<Tool>[], tool: Partial<Tool>[]): string[] {
  if (word.startsWith("--") || lookUp(flagName(word), layers) || SKIPS_OR_REWRITES.test(word)) return [word];
  const flags: string[] = [];
  let unknown = tool.some(({ wordFlags }) => wordFlags) ? UNKNOWN_LETTERS : 0;
  let narrows = false;
  for (let at = 1; at < word.length; at++) {
    const name = `-${word[at]}`;
    const flag = lookUp(name, layers);
    if (!flag && (++unknown > UNKNOWN_LETTERS || !/\w/.test(name))) return [word];
    narrows ||= NARROWING.some((meaning) => meaning === lookUp(name, tool)?.meaning);
    const attached = flag?.takesValue && at + 1 < word.length;
    flags.push(attached ? `${name}=${word.slice(at + 1)}` : name);
    if (attached) break;
  }
  return narrows || flags.every((flag) => lookUp(flag.slice(0, 2), layers)) ? flags : [word];
}

/** Some tools take `--color` alone, and some with a word after it. */
function isColourChoice(name: string, next = ""): boolean {
  return lists("--color --colour", name) && lists("always never auto yes no", next);
}

/** Whether the word after a flag is its value. For an unknown flag, a path or a URL is rather an operand. */
function isValue(name: string, flag: Flag | undefined, next: string, tool: Partial<Tool>): boolean {
  if (name === "-j" || name === "--jobs") return /^\d+$/.test(next);
  if (isColourChoice(name, next)) return true;
  if (flag) return flag.takesValue;
  if (/^\d[\d.]*[a-z]{0,2}$/.test(next)) return true;
  return (tool.role === "script" || tool.role === "generic") && name.startsWith("--") && !/^-|[/.]/.test(next);
}

function addFlag(request: Request, meaning: Meaning, flag: string, value: string | undefined): void {
  if (meaning === "idle" || meaning === "watch") request[meaning] ||= value !== "false";
  else if (meaning === "filters" || meaning === "forcing") request[meaning].push(flag);
  else if (meaning !== "quiet") request.flags.push(flag);
  if (meaning === "chdir") request.chdir = value ?? "";
}

/** Sorts arguments by their meaning. `layers` run from the subcommand's knowledge to the tool's. */
export function readRequest(words: string[], layers: Partial<Tool>[]): Request {
  const tool: Partial<Tool> = Object.assign({}, ...layers.toReversed());
  const known = [...layers, EVERY_TOOL, tool.role === "script" || tool.role === "generic" ? {} : { idle: "-h -V" }];
  const request: Request = emptyRequest();
  // With a word after it, a script's `-h` may name a host.
  request.idle = tool.role === "script" && words.at(-1) === "-h";
  for (let at = 0; at < words.length; at++) {
    const word = words[at] as string;
    if (word === "--") continue;
    if (!word.startsWith("-") || word === "-") {
      if (patternMeaning(word, layers) === "forcing") request.forcing.push(word);
      const variable = (tool.operands === "targets" && word.includes("=")) || (word.startsWith("+") && at === 0);
      request[variable ? "flags" : tool.operands === "selection" ? "selection" : "operands"].push(word);
      continue;
    }
    for (const part of unbundle(word, known, layers)) {
      const [name = "", ...given] = part.split("=");
      const flag = lookUp(name, known);
      const next = words[at + 1];
      const follows = given.length === 0 && next !== undefined && isValue(name, flag, next, tool);
      const value = follows ? words[++at] : given.length > 0 ? given.join("=") : undefined;
      const whole = value === undefined ? name : `${name}=${value}`;
      const meaning = patternMeaning(whole, layers) ?? flag?.meaning;
      addFlag(request, meaning ?? (SKIPS_OR_REWRITES.test(name) ? "forcing" : "work"), whole, value);
    }
  }
  return request;
}

function emptyRequest(): Request {
  return { flags: [], operands: [], selection: [], filters: [], forcing: [], chdir: "", idle: false, watch: false };
}

/** A request, narrowed or forced as well by flags that reached the tool in another way. */
export function withNarrowing<Some extends Request>(request: Some, other: Request): Some {
  return {
    ...request,
    filters: [...request.filters, ...other.filters],
    forcing: [...request.forcing, ...other.forcing],
    idle: request.idle || other.idle,
  };
}

/** The position of the first word that is neither a flag nor a known flag's value, or -1. */
export function firstOperand(words: string[], layers: Partial<Tool>[]): number {
  for (let at = 0; at < words.length; at++) {
    const word = words[at] as string;
    if (!word.startsWith("-") && !word.startsWith("+")) return at;
    if (lookUp(word, layers)?.takesValue || isColourChoice(word, words[at + 1])) at++;
  }
  return -1;
}
