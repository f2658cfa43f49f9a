import { roleByName } from "../../../command/job.ts";
import { destroys, isBookkeeping, ownWords } from "../../../command/step.ts";
import { typedWords } from "../../../command/words.ts";
import type { Advice } from "../../advice/advice.ts";
import type { Evidence } from "../../advice/evidence.ts";
import { cdPrefix } from "../../fix/change.ts";
import { partsOfKind, type Step } from "../../fix/part.ts";
import type { Scar } from "../../records.ts";
import { isOfTheDay } from "./gist.ts";
import type { Lesson } from "./tip.ts";

/** It changes files that are then committed, or the branch: one day's work, like an edit. */
const IS_WORK =
  /^mv |^git (?:-C \S+ )?(?:checkout|switch|restore|stash|merge|rebase|reset|branch|add|commit)\b|^(?:pnpm|yarn|bun|uv|poetry|cargo|bundle|composer) (?:add|require|remove|update|upgrade)\b|^npm (?:i|install|update|uninstall)(?: -D| --save\S*)* [\w@]|^go get\b/;
/** It makes a place for source. */
const SCAFFOLDS = /^(?:mkdir|touch) .*(?:\bsrc\/|\.(?:py|[jt]sx?|go|rs|rb)\b)/;
const MENDS = /(?:^|[\s:_-])(?:fix|fmt|format|tidy|--write|--autocorrect)(?:$|\s)/;

/** Whether a command rewrites what a linter found. */
export function isMending(command: string): boolean {
  return MENDS.test(command);
}

function isFormatter({ cmd, shape = "", files }: Step): boolean {
  return isMending(cmd) || !!files || roleByName(shape, "build") === "lint";
}

/** The fix has worked twice, or the output or a pack gives it as the cure. */
export function isSure({ successes }: Scar, evidence: Evidence[]): boolean {
  return successes > 1 || evidence.every(({ pointer }) => pointer === "remedy" || pointer === "recommended");
}

/** The job was seen to get further: it passed, or came to its next error. */
export function ledOn({ gave_way_to = [] }: Scar, { ended }: Advice): boolean {
  return ended === "passed" || gave_way_to.length > 0;
}

/** A step from the root. A formatter has other files each day. */
function stepLine(step: Step, { failed }: Pick<Advice, "failed">): string {
  const isToday = (word: string, at: number): boolean =>
    at > 1 && !/^\.\/?(?:\.\.\.)?$/.test(word) && (isOfTheDay(word) || !!step.files?.includes(word));
  const words = typedWords(step.cmd).map((word, at) => (isToday(word, at) ? "FILES" : word));
  const command = isFormatter(step) ? words.join(" ").replace(/(?: FILES)+/g, " FILES") : step.cmd;
  return cdPrefix(".", step.dir ?? failed.dir) + command;
}

/** What the steps of a fix teach: set-up, which is done once, or a cure that is needed again and again. */
export function stepsLesson(scar: Scar, advice: Advice, evidence: Evidence[]): Lesson | undefined {
  const steps = partsOfKind(advice.parts, "step");
  const about = evidence.filter(({ part }) => part.kind === "step");
  if (steps.some(({ cmd }) => IS_WORK.test(cmd))) return undefined;
  const sure = isSure(scar, about);
  const mends = steps.some(isFormatter);
  const isFinal = steps.some(({ cmd }) => destroys(ownWords(cmd)));
  const isOfGit = steps.some(({ shape = "" }) => isBookkeeping({ shape }));
  const scaffolds = [advice.failed, ...steps].some(({ cmd }) => SCAFFOLDS.test(cmd));
  const isSeen = ledOn(scar, advice) || steps.some(({ service }) => service);
  const isChance = !sure && !advice.given && (!isSeen || about.some(({ doubt }) => doubt === "routine"));
  // A routine step, such as an install, is typed wherever the shell stands.
  const isStray = scar.successes < 2 && steps.some(({ routine, dir }) => routine && dir !== ".");
  return {
    section: mends || isFinal || isOfGit || scar.local ? "habits" : "setup",
    commands: steps.map((step) => stepLine(step, advice)),
    services: steps.filter(({ service }) => service).map((step) => stepLine(step, advice)),
    ...(mends ? { mends: advice.failed.shape } : {}),
    ...(isChance || isStray ? { mayPass: true } : {}),
    ...(isOfGit || scaffolds || (isFinal && scar.successes < 2) ? { briefOnly: true } : {}),
  };
}
