import { posix } from "node:path";
import type { Cause } from "../../reading/finding.ts";
import { type Advice, adviceOf } from "../advice/advice.ts";
import { familyOf, MISPLACED, namedBy } from "../advice/subject.ts";
import { isDegraded } from "../advice/trust.ts";
import { type Fault, faultOf, isComplaint } from "../episodes/blame.ts";
import { keyOfPart } from "../fix/kinds.ts";
import type { Part } from "../fix/part.ts";
import { patternSort } from "../fix/rewrite.ts";
import type { Scar } from "../records.ts";
import type { Situation } from "./situation.ts";
import { fit, type Suggestion } from "./suggestion.ts";

/** A step belongs to its own error until it has cured this many of the family. */
const SIBLINGS_NEEDED = 2;

/** A fix from errors that differ from today's only in their subject, and how many of them it has cured. */
export interface Borrowed {
  record: Scar;
  suggestion: Suggestion;
  count: number;
}

/** Whether a path leads somewhere from one directory and not from another. Its last name may be a file to be made. */
function startsIn(dir: string, path: string, { ran, exists }: Situation): boolean {
  const [first = ""] = posix.normalize(path).split("/");
  return first !== "" && first !== ".." && dir !== ran?.attempt.dir && exists(posix.join(dir, first));
}

/** Whether a part is about the command and not about its subject: `*.ts` needs quotes as `*.py` did. */
function carriesOver(part: Part, fault: Fault, record: Scar, situation: Situation): boolean {
  if (part.kind === "directory") return !!part.named && startsIn(part.dir, fault.name, situation);
  if (part.kind !== "rewrite") return false;
  if (part.how === "quoted") return patternSort(part.from[0] ?? "") === patternSort(fault.name);
  if (part.from.includes(fault.name)) return true;
  return !part.named && !namedBy(record.error_line)(part.to.join(" "));
}

/** The fix that has cured most of a family, among those that `isShared` picks and that fit today's failure. */
function bestOf(
  scars: Scar[],
  isShared: (advice: Advice, record: Scar) => boolean,
  cause: Cause,
  situation: Situation,
): Borrowed[] {
  const cured = scars.flatMap((record) => {
    const [advice] = isDegraded(record) ? [] : adviceOf(record);
    return advice && isShared(advice, record) ? { record, advice } : [];
  });
  return [
    ...Map.groupBy(
      cured.sort((a, b) => b.record.successes - a.record.successes),
      ({ advice }) => advice.parts.map(keyOfPart).join("\n"),
    ).values(),
  ]
    .sort((a, b) => b.length - a.length)
    .flatMap(([best, ...others]) => {
      const suggestion = best && fit({ ...best.record, local: false }, best.advice, cause, situation).suggestion;
      return suggestion ? { record: best.record, suggestion, count: 1 + others.length } : [];
    });
}

/** A change to the command that cured an error of the same family, if today's error too is about a word of its command. */
export function borrowedRewrite(
  cause: Cause,
  situation: Situation,
  membersOf: (family: string) => Scar[],
): Borrowed | undefined {
  const fault = situation.ran && faultOf(cause, situation.ran.attempt.job);
  if (!fault) return undefined;
  const families = [familyOf(cause.line), isComplaint(cause) ? MISPLACED : ""].filter(Boolean);
  const isShared = ({ parts, earned }: Advice, record: Scar): boolean =>
    earned && record.fp !== cause.fp && parts.every((part) => carriesOver(part, fault, record, situation));
  return bestOf(families.flatMap(membersOf), isShared, cause, situation).find(({ suggestion }) => suggestion.command);
}

/** Steps that have cured two errors of the family, and at least half of it. */
export function borrowedSteps(
  cause: Cause,
  situation: Situation,
  membersOf: (family: string) => Scar[],
): Borrowed | undefined {
  const family = cause.kind === "error" ? familyOf(cause.line) : "";
  const isShared = ({ parts }: Advice, { fp }: Scar): boolean =>
    fp !== cause.fp && parts.every(({ kind }) => kind === "step");
  const members = family ? membersOf(family).filter(({ origin }) => origin === "own") : [];
  const needed = Math.max(SIBLINGS_NEEDED, members.length / 2);
  return bestOf(members, isShared, cause, situation).find(({ count }) => count >= needed);
}
