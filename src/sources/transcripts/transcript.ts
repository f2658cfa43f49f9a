import type { Variables } from "../agents/agent.ts";
import type { Result } from "../agents/event.ts";

/** Raise it when `learn` can get more out of the same files, and they are read again. */
export const TRANSCRIPTS_VERSION = 2;

interface Happened {
  session: string;
  /** When it ended. */
  ms: number;
}

export interface Command extends Happened, Result {
  kind: "command";
  command: string;
  /** Where it started. */
  cwd: string;
  start: number;
}

/** A file's whole text, or null where there was no file. */
export interface Texts {
  before: string | null;
  after: string | null;
}

/** Some lines of a file, each with its line break. `start` counts from 1, and is unknown for some edit tools. */
export interface Hunk {
  start: number | undefined;
  before: string[];
  after: string[];
}

export interface FileChange extends Happened {
  kind: "edit";
  /** Absolute. */
  path: string;
  /** As much of the edit as the transcript shows. */
  shown: Texts | Hunk[] | undefined;
}

/** What an agent did, in words that are the same for all of them. */
export type Action = Command | FileChange;

/** Where a session began, as far as it says. */
export interface Origin {
  folder?: string | undefined;
  /** The root of the folder's worktree. */
  root?: string | undefined;
  remote?: string | undefined;
  commit?: string | undefined;
}

export interface Opening extends Origin {
  /** No later than its first action. */
  start: number;
}

/** One session's record. */
export interface Transcript {
  /** What to call it in a message, if not its key. */
  path?: string;
  /** Names it from one run of `learn` to the next. */
  key: string;
  /** Changes when it does. */
  stamp: string;
  compressed?: boolean;
  opening(): Promise<Opening>;
  /** `onSkip` hears of each row that cannot be read. */
  actions(onSkip: () => void): AsyncIterable<Action>;
}

/** How to find and read one agent's transcripts. */
export interface TranscriptReader {
  agent: string;
  /** The files and folders in which the agent keeps them. Of two with one key, the first is read. */
  homes(home: string, env: Variables): string[];
  /** Whether a file is this agent's, going by its path and its first bytes. */
  owns(path: string, head: () => string): boolean;
  transcripts(path: string): Transcript[];
}
