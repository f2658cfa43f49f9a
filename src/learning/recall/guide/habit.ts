import { settingsText } from "../../../command/job.ts";
import { destroys } from "../../../command/step.ts";
import { typedWords } from "../../../command/words.ts";
import type { Advice } from "../../advice/advice.ts";
import type { Evidence } from "../../advice/evidence.ts";
import { cdPrefix } from "../../fix/change.ts";
import { partsOfKind, type Rewrite } from "../../fix/part.ts";
import type { Scar } from "../../records.ts";
import { gistOf, isOfTheDay, isSayable } from "./gist.ts";
import { isMending, isSure, ledOn } from "./steps.ts";
import type { Contrast, Lesson } from "./tip.ts";

const FORCES = /--(?:force|admin|no-verify|unsafe|insecure|break-system|dangerously)|(?:^| )-[fD]$|^sudo\b/;
/** The program is there, but has no such flag: BSD's `cat -A`. */
const LACKS_OPTION = /^\w+: (?:illegal|invalid) option/;

function isFlag(word: string): boolean {
  return word.startsWith("-");
}

function contrastOf({ from, to, how, named }: Rewrite): Contrast {
  const [old, fresh] = [from.join(" ").replace(/^\/\S*\//, ""), to.join(" ")];
  return { kind: how === "inside" ? how : "instead", from: old, to: fresh, always: !!named };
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

  const added = brought.flat().join(" ");
  const mends = isMending(added);
  const forces = FORCES.test(added) || destroys(added);
  const changed = rewrites.filter(({ from }) => from.length > 0);
  const main = mends || forces ? undefined : (changed.find(({ named }) => named) ?? changed[0]);
  // What was wrong about the program is wrong every day. An operand may have been that day's alone.
  const others = main && !main.how ? main.from.filter((word) => word !== typedWords(failed.cmd)[0]) : [];
  const isOperand =
    main?.how === "quoted" || (others.length > 0 && !others.some(isFlag) && main?.from[0] === others[0]);
  const isSlip = others.some(isOfTheDay) || ((isOperand || directory?.named) && scar.class === "not_found");
  const isPlain = isSure(scar, evidence) || (changed.length === 0 && ledOn(scar, advice));
  return {
    section: main && LACKS_OPTION.test(scar.error_line) ? "machine" : "habits",
    commands: [cdPrefix(".", retry.dir) + command],
    ...(main ? { contrast: contrastOf(main) } : {}),
    ...(mends ? { mends: failed.shape } : {}),
    ...(isSlip ? { slip: true } : isOperand || directory?.named ? { mayPass: true } : isPlain ? {} : { weak: true }),
    // An error in a source file is mostly mended there, whatever else had changed.
    ...(forces || (scar.local && !isPlain && !advice.earned) ? { briefOnly: true } : {}),
  };
}
