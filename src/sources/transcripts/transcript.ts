import type { Variables } from "../agents/agent.ts";
import type { Result } from "../agents/event.ts";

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

export interface FileChange extends Happened {
  kind: "edit";
  /** Absolute. */
  path: string;
  /** The file's text, or null where there was no file. Undefined if the transcript does not say. */
  texts: { before: string | null; after: string | null; whole: boolean } | undefined;
}

/** What an agent did, in words that are the same for all of them. */
export type Action = Command | FileChange;

/** One session's record. */
export interface Transcript {
  /** Names it from one run of `learn` to the next. */
  key: string;
  /** Changes when it does. */
  stamp: string;
  /** No later than its first action. */
  start(): number;
  /** `onSkip` hears of each row that cannot be read. */
  actions(onSkip: () => void): Iterable<Action>;
}

/** How to find and read one agent's transcripts. */
export interface TranscriptReader {
  agent: string;
  /** The file or folder in which the agent keeps them. */
  home(home: string, env: Variables): string;
  /** Whether a file is this agent's, going by its path and its first bytes. */
  owns(path: string, head: () => string): boolean;
  transcripts(path: string): Transcript[];
}
