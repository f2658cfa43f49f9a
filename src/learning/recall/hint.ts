import { commandText } from "../../command/job.ts";
import { withoutCheckout } from "../../command/relative.ts";
import { typedWords } from "../../command/words.ts";
import type { Cause, FailureClass } from "../../reading/finding.ts";
import { adviceOf } from "../advice/advice.ts";
import { LEAD_CLASSES } from "../advice/lessons.ts";
import { isDegraded } from "../advice/trust.ts";
import { type Attempt, invocationOf } from "../episodes/attempt.ts";
import { type Change, directoryFor, pasteable, usesChange, without, withoutCd } from "../fix/change.ts";
import { isPortable } from "../fix/fix.ts";
import type { ClassLead, Flake, Protocol, Scar } from "../records.ts";
import type { Ran } from "../run.ts";
import { borrowedRewrite, borrowedSteps } from "./family.ts";
import type { Situation } from "./situation.ts";
import { type Fit, fit, fitOf, type Suggestion } from "./suggestion.ts";

const FLAKY_AFTER = 2;

/** What the rules may ask of the memory. They ask in order, and stop at the first hint. */
export interface Knowledge {
  /** This repository's own scar, then a shared one. */
  scars(cause: Cause): Iterable<Scar>;
  protocols(shape: string): Protocol[];
  flake(fp: string): Flake | undefined;
  family(family: string): Scar[];
  lead(shape: string, cause: Cause): ClassLead | undefined;
  elsewhere(fps: string[]): Scar[];
}

/** What to say about a failure. Anything but a scar, its own or one alike, or a protocol is only a lead. */
export type Hint =
  | { kind: "scar"; record: Scar; error: string; suggestion: Suggestion | undefined }
  | { kind: "alike"; record: Scar; error: string; suggestion: Suggestion }
  | { kind: "protocol"; record: Protocol; command: string }
  | { kind: "flaky"; record: Flake; error: string }
  | { kind: "siblings"; record: Scar; error: string; count: number; suggestion: Suggestion }
  | { kind: "class"; record: ClassLead; class: FailureClass; command: string }
  | { kind: "elsewhere"; record: Scar; error: string; suggestion: Suggestion };

/** Hears how each scar of the failure's errors applies to it. */
export type OnFit = (scar: Scar, fit: Fit | undefined) => void;

type Changed = { cmd: string; change: Change | null };

/** Whether the failing run already was this command. */
export function justTried({ cmd, change }: Changed, { attempt, env }: Ran): boolean {
  return cmd === commandText(attempt.job) || (!!change && usesChange(change, invocationOf(attempt), env));
}

/** The same command for someone who stands here. */
function commandFrom({ cmd, change }: Changed, { attempt, env }: Ran): string {
  const dir = change ? directoryFor(attempt, change) : attempt.dir;
  return pasteable(attempt, dir, withoutCheckout(withoutCd(cmd, change), env.root, dir));
}

function scarHint(situation: Situation, knowledge: Knowledge, onFit: OnFit): Hint | undefined {
  for (const cause of situation.causes) {
    let noted: Hint | undefined;
    for (const record of knowledge.scars(cause)) {
      const fitted = fitOf(record, cause, situation);
      onFit(record, fitted);
      // Whatever happened to precede a quiet pass is no cure for a line that passes print too.
      const isChance = fitted && !fitted.advice.earned && knowledge.flake(cause.fp)?.harmless;
      const suggestion = isChance ? undefined : fitted?.suggestion;
      const hint: Hint = { kind: "scar", record, error: cause.line, suggestion };
      if (!isDegraded(record) && suggestion) return hint;
      if (!isDegraded(record) && record.note) noted ??= hint;
    }
    if (noted) return noted;
  }
  return undefined;
}

function isInScope({ scope }: Protocol, { job }: Attempt): boolean {
  return without(scope, [...job.operands, ...job.selection, ...job.filters]).length === 0;
}

/** The protocols for this job in this package. Other operands make another job. */
export function protocolsFor(attempt: Attempt, knowledge: Pick<Knowledge, "protocols">): Protocol[] {
  const { job, place } = attempt;
  const hasSubject = job.role !== "test" && job.role !== "lint";
  return knowledge
    .protocols(job.shape)
    .filter((protocol) => !protocol.retired && (protocol.place === place || protocol.failed_place === place))
    .filter((protocol) => !hasSubject || isInScope(protocol, attempt))
    .sort((a, b) => b.ms - a.ms);
}

/** The invocation that works for this job, if `isFor` its errors and it was not just used. */
export function protocolHint(ran: Ran, knowledge: Knowledge, isFor: (protocol: Protocol) => boolean): Hint | undefined {
  const record = protocolsFor(ran.attempt, knowledge).find((each) => each.proven && !isDegraded(each) && isFor(each));
  return record && !justTried(record, ran)
    ? { kind: "protocol", record, command: commandFrom(record, ran) }
    : undefined;
}

/** A protocol is for the same tests. Having cured two errors, it is for any but a mistake in a file. */
function curesAny(protocol: Protocol, causes: Cause[], { attempt }: Ran): boolean {
  const { fps, general } = protocol;
  if (!isInScope(protocol, attempt)) return false;
  if (general && !causes[0]?.local) return true;
  return causes.length === 0 ? fps.length === 0 : causes.some(({ fp }) => fps.includes(fp));
}

function flakyHint(cause: Cause, knowledge: Knowledge): Hint | undefined {
  const record = knowledge.flake(cause.fp);
  if (!record || record.successes < FLAKY_AFTER || isDegraded(record)) return undefined;
  return { kind: "flaky", record, error: cause.line };
}

function alikeHint(cause: Cause, situation: Situation, { family }: Knowledge): Hint | undefined {
  const borrowed = borrowedRewrite(cause, situation, family);
  return borrowed && { kind: "alike", error: cause.line, ...borrowed };
}

function siblingsHint(cause: Cause, situation: Situation, { family }: Knowledge): Hint | undefined {
  const borrowed = borrowedSteps(cause, situation, family);
  return borrowed && { kind: "siblings", error: cause.line, ...borrowed };
}

function classHint(cause: Cause, { ran }: Situation, knowledge: Knowledge): Hint | undefined {
  const record = ran && LEAD_CLASSES.includes(cause.class) && knowledge.lead(ran.attempt.job.shape, cause);
  // The error that taught the lead has a scar, which has had its say.
  if (!record || record.fp === cause.fp || isDegraded(record) || justTried(record, ran)) return undefined;
  // `./sync.sh tax --retries 5` is no lead for `./sync.sh cart`.
  const gone = without(typedWords(record.failed_cmd), typedWords(commandText(ran.attempt.job)));
  if (typedWords(record.cmd).some((word) => gone.includes(word))) return undefined;
  return { kind: "class", record, class: record.class, command: commandFrom(record, ran) };
}

function elsewhereHint(situation: Situation, knowledge: Knowledge): Hint | undefined {
  const unknown = situation.causes.filter(
    (cause) => cause.kind === "error" && [...knowledge.scars(cause)].length === 0,
  );
  if (unknown.length === 0) return undefined;
  for (const record of knowledge.elsewhere(unknown.map(({ fp }) => fp))) {
    const cause = unknown.find(({ fp }) => fp === record.fp);
    const [advice] = adviceOf(record);
    if (!cause || !advice || !isPortable(advice) || record.origin !== "own" || isDegraded(record)) continue;
    // Its directories are another repository's, so its steps run where this failure did.
    const parts = advice.parts.map((part) => (part.kind === "step" ? { ...part, dir: null } : part));
    const dir = situation.ran?.attempt.dir ?? ".";
    const here = { ...advice, parts, failed: { ...advice.failed, dir }, retry: { ...advice.retry, dir } };
    const { suggestion } = fit(record, here, cause, situation);
    if (suggestion) return { kind: "elsewhere", record, error: cause.line, suggestion };
  }
  return undefined;
}

/** The first hint that applies, or none. */
export function hintFor(situation: Situation, knowledge: Knowledge, onFit: OnFit): Hint | undefined {
  const { causes, ran } = situation;
  const [cause] = causes;
  // An error's own scar has weighed this invocation among its episodes, and has had its say.
  const isJudged = (): boolean => !!cause && [...knowledge.scars(cause)].some(({ origin }) => origin === "own");
  return (
    scarHint(situation, knowledge, onFit) ??
    (cause && alikeHint(cause, situation, knowledge)) ??
    (ran && protocolHint(ran, knowledge, (protocol) => curesAny(protocol, causes, ran) && !isJudged())) ??
    (cause &&
      (flakyHint(cause, knowledge) ??
        siblingsHint(cause, situation, knowledge) ??
        classHint(cause, situation, knowledge))) ??
    elsewhereHint(situation, knowledge)
  );
}
