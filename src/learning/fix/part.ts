import type { Setting } from "../../command/job.ts";

/** Why a patch cannot be applied as it is. */
export type PatchGap = "cut" | "masked" | "withheld";

/** A variable of a fix. A masked value is recognised by its keyed hash. */
export interface ChangedSetting extends Setting {
  print?: string;
  /** The command unset it, as `env -u` does, rather than no longer setting it. */
  inherited?: true;
}

/** Some words of a command in place of others, as they are typed. */
export interface Rewrite {
  kind: "rewrite";
  from: string[];
  to: string[];
  /** The word that they follow, if they replace none. Empty at the start, where they are a launcher. */
  after?: string;
  /** The word was only quoted; or these are pieces of a word, as `title` in a query; or all up to the same last word. */
  how?: "quoted" | "inside" | "start";
  /** The error named the word that was changed. */
  named?: true;
}

/** The command ran in another directory. It is `named` if the error was about a path, which starts there. */
export interface Directory {
  kind: "directory";
  dir: string;
  named?: true;
}

export interface Step {
  kind: "step";
  cmd: string;
  /** Null if `cmd` finds its own way from where the failure was. */
  dir: string | null;
  shape?: string;
  /** What it asks for, however that is spelled: equal for `pnpm i` and `pnpm install`. */
  request?: string;
  /** The files that a formatter was given that day. */
  files?: string[];
  /** The repository's own file that it runs. */
  script?: string;
  /** It uses none of the repository's files. */
  portable?: true;
  /** It was typed in another terminal. */
  aside?: true;
  /** It was still running when the episode ended. */
  service?: true;
}

export interface Edit {
  kind: "edit";
  path: string;
  patch: string;
  gap: PatchGap | null;
}

/** What an episode knows about any of its parts. */
interface Circumstances {
  /** The error came back after it. */
  inVain?: true;
  /** A step of the episode wrote this file, or set this variable. */
  generated?: true;
  /** It is done whatever the error. */
  routine?: true;
}

/** One change in an episode. kinds.ts has a row for each kind. */
export type Part = Circumstances &
  (
    | ({ kind: "variable" } & ChangedSetting)
    | { kind: "path"; prints: string[] }
    | { kind: "source"; cmd: string }
    | Rewrite
    | Directory
    | Step
    | Edit
    | { kind: "move"; phrase: string }
  );

export type PartOf<Kind extends Part["kind"]> = Part & { kind: Kind };

export function partsOfKind<Kind extends Part["kind"]>(parts: Part[], kind: Kind): PartOf<Kind>[] {
  return parts.filter((part): part is PartOf<Kind> => part.kind === kind);
}
