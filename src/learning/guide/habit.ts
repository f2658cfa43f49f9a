import { settingsText } from "../../command/job.ts";
import { destroys } from "../../command/step.ts";
import { typedWords } from "../../command/words.ts";
import type { Advice } from "../advice/advice.ts";
import type { Evidence } from "../advice/evidence.ts";
import { cdPrefix } from "../fix/change.ts";
import { partsOfKind, type Rewrite } from "../fix/part.ts";
import type { Scar } from "../records.ts";
import { gistOf, isSayable } from "./gist.ts";
import { isMending, isSure, ledOn } from "./steps.ts";
import type { Contrast, Lesson } from "./tip.ts";

const FORCES = /--(?:force|admin|no-verify|unsafe|insecure|break-system|dangerously)|(?:^| )-[fD]$|^sudo\b/;
/** The program is there, but has no such flag: BSD's `cat -A`. */
const LACKS_OPTION = /^\w+: (?:illegal|invalid) option/;
const NAMES_PATH = /(?:^|[\s=])[\w.]+\/|\w\.[a-z]+(?:\s|$)/;

function isFlag(word: string): boolean {
  return word.startsWith("-");
}

function contrastOf({ from, to, how, named }: Rewrite, gist: string, { failed }: Advice): Contrast {
  const [old, fresh] = [from.join(" "), to.join(" ")];
  // Where the start changed, all of it is said: `bin/test`, not `python3 -m pytest`.
  const isStart = fresh !== "" && gist.startsWith(fresh) && failed.cmd.startsWith(old);
  const work = { shape: failed.shape, operands: [], selection: [], filters: [] };
  const said = gistOf(isStart ? { text: failed.cmd, work } : { text: old.replace(/^\/\S*\//, "") }, []);
  return { kind: how === "inside" ? how : "instead", from: said, to: fresh, always: !!named };
}

/** A path that starts at the root was typed in a subfolder, or a task was that only the root has. */
function rootLesson(scar: Scar, command: string, named: boolean): Lesson {
  if (named && scar.class !== "missing_target")
    return { section: "habits", commands: [], contrast: { kind: "astray" }, briefOnly: true };
  return { section: "habits", commands: [command], contrast: { kind: "root" }, ...(named ? { weak: true } : {}) };
}

/** The words that a rewrite brought. A piece of a word brings the flag that takes it: `--json` for `--json state,merged`. */
function broughtBy({ from: [piece = ""], to, how }: Rewrite, { failed }: Advice): string[] {
  if (how !== "inside") return to;
  const words = typedWords(failed.cmd);
  return words.filter((word, at) => isFlag(word) && words[at + 1]?.split(",").includes(piece));
}

/** What a change to the command teaches. */
export function habitLesson(scar: Scar, advice: Advice, evidence: Evidence[]): Lesson | undefined {
  const { parts, retry, failed } = advice;
  const rewrites = partsOfKind(parts, "rewrite");
  if (!rewrites.every(({ from }) => isSayable(from.join(" ")))) return undefined;

  const brought = rewrites.map((rewrite) => broughtBy(rewrite, advice));
  const gist = gistOf(retry, brought, scar.error_line);
  const [directory] = partsOfKind(parts, "directory");
  if (directory?.dir === "." && parts.length === 1) return rootLesson(scar, gist, !!directory.named);
  const variables = partsOfKind(parts, "variable").filter(({ name }) => !gist.includes(`${name}=`));
  const command = retry.prefix + settingsText([...variables, ...retry.settings]) + gist;
  // A command that names no path mostly works from anywhere.
  const dir = directory || NAMES_PATH.test(command) ? retry.dir : ".";

  const added = brought.flat().join(" ");
  const mends = isMending(added);
  const forces = FORCES.test(added) || destroys(added);
  const changed = rewrites.filter(({ from }) => from.length > 0);
  const main = mends || forces ? undefined : (changed.find(({ named }) => named) ?? changed[0]);
  const isOperand = (word: string): boolean => !isFlag(word) && word !== typedWords(failed.cmd)[0];
  const isOfOperand = !!main && (main.how === "quoted" || (!main.how && main.from.every(isOperand)));
  const isOfGit = failed.shape.startsWith("git ") && !main;
  const isPlain = isSure(scar, evidence) || (changed.length === 0 && ledOn(scar, advice));
  const isGuess = !isPlain && !advice.earned && !advice.given;
  return {
    section: main && LACKS_OPTION.test(scar.error_line) ? "machine" : "habits",
    commands: [cdPrefix(".", dir) + command],
    ...(main ? { contrast: contrastOf(main, gist, advice) } : {}),
    ...(mends ? { mends: failed.shape } : {}),
    ...(isPlain ? {} : { weak: true }),
    ...(isOfOperand || directory?.named ? { [scar.class === "not_found" ? "slip" : "mayPass"]: true } : {}),
    ...(forces || (isGuess && (scar.local || scar.misses > 0)) || isOfGit ? { briefOnly: true } : {}),
  };
}
