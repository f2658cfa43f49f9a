import * as v from "valibot";
import { type Job, sourcedBy } from "../../command/job.ts";
import { quote } from "../../command/quote.ts";
import { flagName, typedWords, unquoted } from "../../command/words.ts";
import { baseName } from "../../support/base-name.ts";
import { type Environment, hasSetting, pathWithout } from "../episodes/environment.ts";
import { cdPrefix } from "./change.ts";
import type { ChangedSetting, Edit, Part, PartOf, Step } from "./part.ts";
import { editState, type ReadFile } from "./patch.ts";
import { isMade, patternSort, rewritten, spelledOnce } from "./rewrite.ts";

/** Why a part is left out of a hint: it is in place, cannot be done here, or cured the error in another place. */
export type Omission = "in place" | "stale" | "elsewhere";

/** The failure that a fix is applied to. A log from elsewhere has no `job` and no `env`. */
export interface Today {
  job: Job | undefined;
  env: Environment | undefined;
  dir: string;
  /** The files that its output names, from the root. */
  files: string[];
  read: ReadFile;
  /** The keys of the steps that have been run since its error appeared. */
  done(): string[];
}

/** What is to be done about it. Each part adds its share. */
export interface Plan {
  /** Today's command. Undefined once a rewrite has not fitted it. */
  words: string[] | undefined;
  dir: string;
  variables: ChangedSetting[];
  /** The `source` commands to put in front. */
  sources: string[];
  steps: Step[];
  edits: Edit[];
  moved: string | null;
}

const [TEXT, TEXTS] = [v.string(), v.array(v.string())];
const [ANY_TEXT, ANY_TEXTS] = [v.nullish(TEXT), v.nullish(TEXTS)];

interface Kind<Some extends Part> {
  /** The fields without which its JSON is damaged. */
  fields: v.ObjectEntries;
  /** What one cure is worth. Files are edited and branches switched all day, so some precede any error that goes. */
  weight: number;
  /** It is in the command that was retried: as its `words`, which are read as one part, or as a `setting`. */
  inCommand?: "words" | "setting";
  /** What makes it the same in another episode. */
  key(part: Some): string;
  /** What to do, for someone in `dir`. */
  words(part: Some, dir: string): string;
  /** The text that it brought, which an error may name. */
  text(part: Some): string;
  /** What an output may recommend it as, and a person may call it. */
  names(part: Some): string[];
  /** Adds it to a plan, or says why not. */
  apply(part: Some, plan: Plan, today: Today): Omission | undefined;
}

function added<Item>(list: Item[], item: Item): undefined {
  list.push(item);
}

function stepNames({ cmd, script, shape }: Step): string[] {
  const words = typedWords(cmd).filter((word) => word !== "sudo" && !/^\w+=/.test(word));
  // A runner's `run` alone would be any script's name.
  const start = words.slice(0, words[1] === "run" ? 3 : 2).map(unquoted);
  return [cmd, start.join(" "), ...(script ? [baseName(script)] : []), ...(shape?.includes(" ") ? [shape] : [])];
}

/** A formatter's command with these files in place of another day's. */
function stepOn({ cmd, files = [] }: Step, others: string[]): string {
  const kept = typedWords(cmd).filter((word) => !files.includes(unquoted(word)));
  return files.length > 0 && others.length > 0 ? [...kept, ...others].join(" ") : cmd;
}

const KINDS: { [Name in Part["kind"]]: Kind<PartOf<Name>> } = {
  variable: {
    fields: { name: TEXT, value: ANY_TEXT, text: TEXT },
    weight: 1,
    inCommand: "setting",
    key: ({ name, value }) => `${name}=${value}`,
    words: ({ name, value, text }) => (value === null ? `unset ${name}` : `set ${name}=${text}`),
    text: ({ name, text }) => `${name}=${text}`,
    names: ({ name, text }) => (name === "PATH" ? [`PATH=${text}`] : [`${name}=${text}`, name]),
    apply: (part, { variables }, { env }) => (env && hasSetting(env, part) ? "in place" : added(variables, part)),
  },
  path: {
    fields: { prints: TEXTS },
    weight: 1,
    inCommand: "setting",
    key: ({ prints }) => prints.join(),
    words: () => "take a folder off the PATH",
    text: () => "",
    names: () => ["PATH="],
    apply({ prints }, { variables }, { env }) {
      const setting = env && pathWithout(prints, env);
      return setting ? added(variables, setting) : env ? "in place" : "stale";
    },
  },
  source: {
    fields: { cmd: TEXT },
    weight: 1,
    inCommand: "words",
    key: ({ cmd }) => cmd,
    words: ({ cmd }) => `put ${cmd} in front`,
    text: ({ cmd }) => cmd,
    names: ({ cmd }) => [cmd],
    apply: ({ cmd }, { sources }, { job }) => (job && sourcedBy(job).includes(cmd) ? "in place" : added(sources, cmd)),
  },
  rewrite: {
    fields: { from: TEXTS, to: TEXTS, after: ANY_TEXT, how: ANY_TEXT },
    weight: 1,
    inCommand: "words",
    key: ({ from, to, how }) =>
      how === "quoted"
        ? `quoted ${patternSort(from[0] ?? "")}`
        : `${how === "start" ? "" : spelledOnce(from)} → ${spelledOnce(to)}`,
    words({ from, to, how }) {
      if (how === "quoted") return `quote ${from[0]}`;
      if (from.length === 0 || to.length === 0)
        return `${to.length > 0 ? "add" : "drop"} ${[...from, ...to].join(" ")}`;
      return `use ${to.join(" ")} for ${from.join(" ")}`;
    },
    text: ({ to }) => to.join(" "),
    names: ({ from, to }) => [
      (to.length > 0 ? to : from).join(" "),
      ...to.filter((word) => /^--?\w/.test(word)).map(flagName),
    ],
    apply(part, plan) {
      if (plan.words && isMade(part, plan.words)) return "in place";
      plan.words &&= rewritten(plan.words, part);
      return undefined;
    },
  },
  directory: {
    fields: { dir: TEXT },
    weight: 1,
    inCommand: "words",
    key: ({ dir }) => dir,
    words: ({ dir }) => `run it in ${dir === "." ? "the repository's root" : dir}`,
    text: () => "",
    names: ({ dir }) => [`cd ${dir}`],
    apply({ dir }, plan, { job }) {
      if (job && plan.dir === dir) return "in place";
      plan.dir = dir;
      return undefined;
    },
  },
  step: {
    fields: { cmd: TEXT, dir: ANY_TEXT, shape: ANY_TEXT, script: ANY_TEXT, request: ANY_TEXT, files: ANY_TEXTS },
    weight: 1,
    key: ({ request, cmd }) => request ?? cmd,
    words: ({ cmd, dir }, from) => `run ${cdPrefix(from, dir ?? from)}${cmd}`,
    text: (step) => stepOn(step, [""]),
    names: stepNames,
    apply(step, { steps }, { read, done, files, job }) {
      if (step.script && !read(step.script)) return "stale";
      if (done().includes(keyOfPart(step))) return "in place";
      // A formatter gets the files that today's output names, or else all that today's command checks.
      const own = [files.filter((file) => read(file)).slice(0, 3), job?.selection, ["."]].find((some) => some?.length);
      return added(steps, { ...step, cmd: stepOn(step, step.dir === "." && job ? (own ?? []).map(quote) : []) });
    },
  },
  edit: {
    fields: { path: TEXT, patch: TEXT, gap: ANY_TEXT },
    weight: 0.5,
    key: ({ path }) => path,
    words: ({ path }) => `edit ${path}`,
    text: ({ path }) => path,
    names: ({ path }) => [path, baseName(path)],
    apply(edit, { edits }, { read }) {
      const state = editState(edit, read);
      return state === "made" ? "in place" : state === "stale" ? state : added(edits, edit);
    },
  },
  move: {
    fields: { phrase: TEXT },
    weight: 0.1,
    key: ({ phrase }) => phrase,
    words: ({ phrase }) => phrase,
    text: () => "",
    names: ({ phrase }) => [phrase, phrase.slice(phrase.lastIndexOf(" ") + 1)],
    apply({ phrase }, plan) {
      plan.moved = phrase;
      return undefined;
    },
  },
};

export function kindOf(part: Part): Kind<Part> {
  return KINDS[part.kind] as Kind<Part>;
}

export const STORED_FIELDS: Record<Part["kind"], { fields: v.ObjectEntries }> = KINDS;

export function keyOfPart(part: Part): string {
  return `${part.kind} ${kindOf(part).key(part)}`;
}

export function isOfCommand(part: Part): boolean {
  return !!kindOf(part).inCommand;
}

/** What a reader takes a part for: the words of one command are read together, and so are one. */
export function unitOf(part: Part): string {
  return kindOf(part).inCommand === "words" ? "command" : keyOfPart(part);
}

export function countOf(parts: Part[]): number {
  return new Set(parts.map(unitOf)).size;
}
