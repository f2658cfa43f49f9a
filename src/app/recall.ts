import { posix } from "node:path";
import { isSameFix } from "../learning/lessons.ts";
import type { Knowledge, Situation } from "../learning/recall.ts";
import { keys, type Protocol, type Scar } from "../learning/records.ts";
import { hasLapsed } from "../learning/sharing.ts";
import type { Cause, Finding } from "../reading/finding.ts";
import type { Context } from "./run.ts";

/** A path from a command's output, from the repository's root if it lies in it. */
function rooted(spelled: string, root: string, dir: string): string {
  const path = posix.resolve(root, dir, spelled);
  return path.startsWith(`${root}/`) ? path.slice(root.length + 1) : path;
}

/** A spread would read the cause's evidence, which can wait until the hint is printed. */
function inFile(cause: Cause, file: string | null): Cause {
  return Object.assign(Object.defineProperties({}, Object.getOwnPropertyDescriptors(cause)) as Cause, { file });
}

export function situationOf(finding: Finding, root: string, dir: string): Situation {
  return {
    causes: finding.causes.map((cause) => inFile(cause, cause.file && rooted(cause.file, root, dir))),
    files: finding.files.map((file) => rooted(file, root, dir)),
    clues: finding.causes.map(({ line }) => line).join("\n"),
  };
}

export function knowledgeOf({ memory, shared, elsewhere }: Context): Knowledge {
  return {
    *scars(cause) {
      const stored = memory.get<Scar>(keys.scar(cause.fp));
      const own = stored && !hasLapsed(stored, () => shared.scar(cause)) ? stored : undefined;
      if (own) yield own;
      // Once a shared fix has been tried here, its count is kept here. Only a later one is news.
      const theirs = shared.scar(cause);
      if (theirs && (!own || (own.ms < theirs.ms && !isSameFix(own, theirs)))) yield theirs;
    },
    protocols(shape) {
      const theirs = shared.protocols(shape);
      const own = memory
        .startingWith<Protocol>(keys.protocol(shape))
        .filter((mine) => mine.retired || !hasLapsed(mine, () => theirs.find(({ place }) => place === mine.place)));
      return [...own, ...theirs.filter(({ place }) => !own.some((mine) => mine.place === place))];
    },
    flake: (fp) => memory.get(keys.flake(fp)),
    lead: (shape, cause) => memory.get(keys.lead(shape, cause.class)),
    elsewhere,
  };
}
