import type { Request } from "./job.ts";
import { lists, type Tool } from "./tools/tool.ts";

type Meaning = "work" | "quiet" | "filters" | "forcing" | "idle" | "watch" | "chdir";

const MEANINGS: Meaning[] = ["chdir", "filters", "forcing", "idle", "watch", "quiet", "work"];

/** What these flags mean to nearly every program. */
const EVERY_TOOL: Partial<Tool> = {
  quiet: "-v -q --verbose --quiet --silent --debug --color --colors --no-color --no-colors --progress --log-level=",
  idle: "--help --version --dry-run",
  watch: "--watch",
  forcing:
    "--force --force-with-lease --no-verify --no-check --no-check-certificate --insecure --allow-dirty --exit-zero " +
    "--ignore-errors --ignore-engines --ignore-scripts --ignore-platform-reqs --passWithNoTests --bless --no-gpg-sign",
};
const SKIPS_OR_REWRITES = /^-(?:-|D)(?:skip|update-?(?:snap|golden|baseline)|snapshot-update)/i;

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
  return undefined;
}

/** Splits `-xvs` and `-j8` into flags that the tool is known to have. Anything else stays whole. */
function unbundle(word: string, layers: Partial<Tool>[]): string[] {
  if (word.startsWith("--") || lookUp(word.split("=")[0] ?? "", layers) || SKIPS_OR_REWRITES.test(word)) return [word];
  const flags: string[] = [];
  for (let at = 1; at < word.length; at++) {
    const flag = lookUp(`-${word[at]}`, layers);
    if (!flag) return [word];
    if (flag.takesValue && at + 1 < word.length) return [...flags, `-${word[at]}=${word.slice(at + 1)}`];
    flags.push(`-${word[at]}`);
  }
  return flags;
}

/** Whether the word after a flag is its value. For an unknown flag, a path or a URL is rather an operand. */
function isValue(name: string, flag: Flag | undefined, next: string, tool: Partial<Tool>): boolean {
  if (name === "-j" || name === "--jobs") return /^\d+$/.test(next);
  if (flag) return flag.takesValue;
  if (/^\d[\d.]*[a-z]{0,2}$/.test(next)) return true;
  return (tool.role === "script" || tool.role === "generic") && name.startsWith("--") && !/^-|[/.]/.test(next);
}

function addFlag(request: Request, meaning: Meaning, name: string, value: string | undefined): void {
  const flag = value === undefined ? name : `${name}=${value}`;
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
  for (let at = 0; at < words.length; at++) {
    const word = words[at] as string;
    if (word === "--") continue;
    if (!word.startsWith("-") || word === "-") {
      const variable = (tool.operands === "targets" && word.includes("=")) || (word.startsWith("+") && at === 0);
      request[variable ? "flags" : tool.operands === "selection" ? "selection" : "operands"].push(word);
      continue;
    }
    for (const part of unbundle(word, known)) {
      const [name = "", ...given] = part.split("=");
      const flag = lookUp(name, known);
      const next = words[at + 1];
      const follows = given.length === 0 && next !== undefined && isValue(name, flag, next, tool);
      const value = follows ? words[++at] : given.length > 0 ? given.join("=") : undefined;
      addFlag(request, flag?.meaning ?? (SKIPS_OR_REWRITES.test(name) ? "forcing" : "work"), name, value);
    }
  }
  return request;
}

export function emptyRequest(): Request {
  return { flags: [], operands: [], selection: [], filters: [], forcing: [], chdir: "", idle: false, watch: false };
}

/** The position of the first word that is neither a flag nor a known flag's value, or -1. */
export function firstOperand(words: string[], layers: Partial<Tool>[]): number {
  for (let at = 0; at < words.length; at++) {
    const word = words[at] as string;
    if (!word.startsWith("-") && !word.startsWith("+")) return at;
    if (lookUp(word, layers)?.takesValue) at++;
  }
  return -1;
}
