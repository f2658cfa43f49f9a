import { posix } from "node:path";
import { fromRoot } from "../command/relative.ts";
import { hasAdvice } from "../learning/advice/advice.ts";
import { hasLapsed, together } from "../learning/advice/sharing.ts";
import { keyOfPart } from "../learning/fix/kinds.ts";
import type { Entry } from "../learning/journal.ts";
import { type Hint, hintFor, type Knowledge } from "../learning/recall/hint.ts";
import type { Situation } from "../learning/recall/situation.ts";
import type { Fit } from "../learning/recall/suggestion.ts";
import { keys, type Protocol, type Scar } from "../learning/records.ts";
import type { Ran } from "../learning/run.ts";
import type { Cause, Finding } from "../reading/finding.ts";
import type { Context } from "./context.ts";

/** A path from a command's output, from the repository's root if it lies in it. */
function rooted(spelled: string, root: string, dir: string): string {
  const path = posix.resolve(root, dir, spelled);
  return path.startsWith(`${root}/`) ? path.slice(root.length + 1) : path;
}

/** A spread would read the cause's evidence, which can wait until the hint is printed. */
function inFile(cause: Cause, file: string | null): Cause {
  return Object.assign(Object.defineProperties({}, Object.getOwnPropertyDescriptors(cause)) as Cause, { file });
}

/** The steps that have been run since an error appeared; none if it only did so now. */
function stepsSince(fp: string, { attempt }: Ran, { open, journal }: Context): Entry[] {
  const error = open.get(attempt.job.shape, attempt.place)?.errors.find(({ cause }) => cause.fp === fp);
  const entries = error ? journal.since(attempt.tree, error.since) : [];
  return entries.filter(({ step, outcome, unfinished }) => step && outcome !== "fail" && !unfinished);
}

/** `done` are the commands of its own line, up to itself. */
export function situationOf(
  finding: Pick<Finding, "causes" | "files" | "failedTests">,
  context: Context,
  ran?: Ran,
  done: Pick<Entry, "cmd" | "request">[] = [],
): Situation {
  const { root, read, exists } = context.workspace;
  const dir = ran?.attempt.dir ?? ".";
  return {
    causes: finding.causes.map((cause) => inFile(cause, cause.file && rooted(cause.file, root, dir))),
    files: finding.files.map((file) => rooted(file, root, dir)),
    clues: finding.causes.map(({ line }) => line).join("\n"),
    failedTests: finding.failedTests,
    ...(ran ? { ran } : {}),
    read,
    exists,
    stepsSince: (fp) =>
      [...done, ...(ran ? stepsSince(fp, ran, context) : [])].flatMap(({ cmd, request = cmd }) =>
        [cmd, request].map((name) => keyOfPart({ kind: "step", cmd: name, dir: null })),
      ),
  };
}

export function knowledgeOf({ memory, shared, elsewhere }: Context): Knowledge {
  return {
    *scars(cause) {
      const stored = memory.get<Scar>(keys.scar(cause.fp));
      // Reading a shared line takes 2 ms. The user's own advice comes first, and only waits for that if there is a note.
      const isReady = stored?.origin === "own" && hasAdvice(stored) && !shared.mayHaveNote(cause);
      if (isReady) yield stored;
      yield* together(stored, shared.scar(cause)).slice(isReady ? 1 : 0);
    },
    protocols(shape) {
      const theirs = shared.protocols(shape);
      const own = memory
        .startingWith<Protocol>(keys.protocol(shape))
        .filter((mine) => mine.retired || !hasLapsed(mine, () => theirs.find(({ place }) => place === mine.place)));
      return [...own, ...theirs.filter(({ place }) => !own.some((mine) => mine.place === place))];
    },
    flake: (fp) => memory.get(keys.flake(fp)),
    family(family) {
      const own = memory.family(family).filter(({ origin }) => origin !== "shared");
      const theirs = shared.family(family).filter(({ fp }) => !own.some((mine) => mine.fp === fp));
      return [...own, ...theirs.flatMap((scar) => together(memory.get<Scar>(keys.scar(scar.fp)), scar).slice(0, 1))];
    },
    lead: (shape, cause) => memory.get(keys.lead(shape, cause.class)),
    elsewhere,
  };
}

export interface Recalled {
  hint: Hint | undefined;
  /** The scars that were looked at on the way, and how each applied. */
  fits: Map<Scar, Fit | undefined>;
}

/** What the memory has to say about a failure, from whatever source. */
export function recall(situation: Situation, context: Context): Recalled {
  const fits: Recalled["fits"] = new Map();
  const hint = hintFor(situation, knowledgeOf(context), (scar, fit) => fits.set(scar, fit));
  return {
    hint: hint && "error" in hint ? { ...hint, error: fromRoot(hint.error, context.workspace.root) } : hint,
    fits,
  };
}
