import { commandText } from "../command/job.ts";
import type { Cause } from "../reading/finding.ts";
import { printable } from "../text/printable.ts";
import { advice, type FixSummary, fixPhrase, label, quotedCommand, quotedError } from "../views/wording.ts";
import { type Attempt, invocationOf } from "./attempt.ts";
import { commandFrom, usesChange, without } from "./change.ts";
import type { Environment } from "./environment.ts";
import { edited, hasFix, isBeside, LEAD_CLASSES } from "./lessons.ts";
import { isSameFile, likeliestFirst, type Mentions } from "./named-files.ts";
import {
  type Change,
  type ClassLead,
  type Flake,
  type MemoryRecord,
  NO_FIX,
  type Protocol,
  repoName,
  type Scar,
} from "./records.ts";
import { isDegraded } from "./trust.ts";

const FLAKY_AFTER = 2;
/** Troubles that often pass by themselves. */
const PASSING_CLASSES = ["timeout", "network"];
const TAKEN = /EADDRINUSE|EBUSY|already in use|resource busy|is locked/i;

/** A failure to find a hint for. A log from elsewhere has no `ran`. */
export interface Situation extends Mentions {
  causes: Cause[];
  ran?: { attempt: Attempt; env: Environment };
}

/** What the rules may ask of the memory. They ask in order, and stop at the first hint. */
export interface Knowledge {
  /** This repository's own scar, then a shared one. */
  scars(cause: Cause): Iterable<Scar>;
  protocols(shape: string): Protocol[];
  flake(fp: string): Flake | undefined;
  lead(shape: string, cause: Cause): ClassLead | undefined;
  elsewhere(fps: string[]): Scar[];
}

export interface Hint {
  record: MemoryRecord;
  /** Anything but a scar or protocol of this repository is only a lead. */
  lead: boolean;
  /** The line, without the program's name: `scar: …`. */
  text: string;
}

/** Whether the failing run already was this command. */
export function justTried(command: string, change: Change | null, { ran }: Situation): boolean {
  if (!ran) return false;
  return (
    command === commandText(ran.attempt.job) || (!!change && usesChange(change, invocationOf(ran.attempt), ran.env))
  );
}

/** The part of a scar's fix that is worth telling here. */
function untried(scar: Scar, cause: Cause, situation: Situation): FixSummary {
  const attempt = situation.ran?.attempt;
  const command = scar.fix_cmd && !justTried(scar.fix_cmd, scar.change, situation) ? scar.fix_cmd : null;
  const fix_steps = attempt ? without(scar.fix_steps, [commandText(attempt.job)]) : scar.fix_steps;
  const fix_cmd = command && attempt ? commandFrom(attempt, command, scar.change) : command;
  // The same words from a compiler in another file are another problem, whatever ran while that file was mended.
  const elsewhere = scar.local_to !== null && !isSameFile(scar.local_to, cause.file ?? "");
  if (!elsewhere || command || (fix_steps.length > 0 && !edited(scar, scar.local_to)))
    return { fix_cmd, fix_edits: likeliestFirst(scar.fix_edits, situation), fix_steps, fix_moved: scar.fix_moved };
  const own = scar.earlier.find((fix) => !fix.fix_cmd && edited(fix, cause.file) && !isDegraded({ ...scar, ...fix }));
  return own
    ? { ...own, fix_edits: likeliestFirst(own.fix_edits, situation) }
    : { ...NO_FIX, fix_moved: scar.fix_moved };
}

/** Work that only happened to precede a flake's pass: it was done elsewhere, or the error has come back despite it. */
function isCoincidence(scar: Scar, situation: Situation, knowledge: Knowledge): boolean {
  if (scar.fix_cmd || scar.note) return false;
  const beside = isBeside(scar, situation);
  const passing = PASSING_CLASSES.includes(scar.class) || TAKEN.test(scar.error_line);
  if (beside && passing && scar.successes === 1) return true;
  return (beside || scar.misses >= scar.successes) && knowledge.flake(scar.fp) !== undefined;
}

function scarHint(situation: Situation, knowledge: Knowledge): Hint | undefined {
  for (const cause of situation.causes) {
    for (const scar of knowledge.scars(cause)) {
      const told =
        isDegraded(scar) || isCoincidence(scar, situation, knowledge)
          ? ""
          : advice(untried(scar, cause, situation), scar.note);
      if (told)
        return {
          record: scar,
          lead: false,
          text: `${label(scar)}: ${quotedError(cause.line)} was hit before; ${told}`,
        };
    }
  }
  return undefined;
}

/** The protocols for this job in this package. Other operands make another job. */
export function protocolsFor({ job, place }: Attempt, knowledge: Pick<Knowledge, "protocols">): Protocol[] {
  const hasSubject = job.role !== "test" && job.role !== "lint";
  return knowledge
    .protocols(job.shape)
    .filter((protocol) => !protocol.retired && (protocol.place === place || protocol.failed_place === place))
    .filter(
      ({ scope }) => !hasSubject || without(scope, [...job.operands, ...job.selection, ...job.filters]).length === 0,
    )
    .sort((a, b) => b.ms - a.ms);
}

export function protocolHint(situation: Situation, knowledge: Pick<Knowledge, "protocols">): Hint | undefined {
  const attempt = situation.ran?.attempt;
  const protocol = attempt && protocolsFor(attempt, knowledge).find((each) => each.proven && !isDegraded(each));
  if (!protocol || justTried(protocol.cmd, protocol.change, situation)) return undefined;
  const command = quotedCommand(commandFrom(attempt, protocol.cmd, protocol.change));
  return { record: protocol, lead: false, text: `${label(protocol)}: ${command} worked here before.` };
}

function lead(record: MemoryRecord, text: string): Hint {
  return { record, lead: true, text: `lead: ${text}` };
}

function flakyHint({ causes: [cause] }: Situation, knowledge: Knowledge): Hint | undefined {
  const flake = cause && knowledge.flake(cause.fp);
  if (!flake || flake.successes < FLAKY_AFTER || isDegraded(flake)) return undefined;
  return lead(flake, `${quotedError(cause.line)} looks flaky; it passed on a plain rerun ${flake.successes} times.`);
}

function classHint(situation: Situation, knowledge: Knowledge): Hint | undefined {
  const [cause] = situation.causes;
  const attempt = situation.ran?.attempt;
  const found = cause && attempt && LEAD_CLASSES.includes(cause.class) && knowledge.lead(attempt.job.shape, cause);
  // The error that taught the lead has a scar, which has had its say.
  if (!found || found.fp === cause.fp || isDegraded(found) || justTried(found.cmd, found.change, situation))
    return undefined;
  const command = quotedCommand(commandFrom(attempt, found.cmd, found.change));
  return lead(found, `weaker, from another error of the same class (${found.class}): ${command} passed.`);
}

function elsewhereHint(situation: Situation, knowledge: Knowledge): Hint | undefined {
  const unknown = situation.causes.filter(
    (cause) => cause.kind === "error" && [...knowledge.scars(cause)].length === 0,
  );
  if (unknown.length === 0) return undefined;
  for (const scar of knowledge.elsewhere(unknown.map(({ fp }) => fp))) {
    const cause = unknown.find(({ fp }) => fp === scar.fp);
    if (!cause || !scar.portable || scar.origin !== "own" || !hasFix(scar) || isDegraded(scar)) continue;
    const told = fixPhrase(untried(scar, cause, situation));
    const where = `another repository (${printable(repoName(scar.repo), 40)})`;
    if (told) return lead(scar, `weaker, from ${where}: ${quotedError(cause.line)} was hit there; ${told}.`);
  }
  return undefined;
}

/** The first hint that applies, or none. */
export function recall(situation: Situation, knowledge: Knowledge): Hint | undefined {
  return (
    scarHint(situation, knowledge) ??
    protocolHint(situation, knowledge) ??
    flakyHint(situation, knowledge) ??
    classHint(situation, knowledge) ??
    elsewhereHint(situation, knowledge)
  );
}
