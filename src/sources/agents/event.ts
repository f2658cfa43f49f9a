/** Where an event came from. Agents change their formats often, so any of it may be missing. */
export interface Origin {
  session: string | undefined;
  /** A subagent shares its parent's session, but not what the parent has been told. */
  subagent?: string | undefined;
  cwd: string | undefined;
}

/** How a shell command ended, without the agent's own headers and trailers. */
export interface Result {
  output: string;
  /** Null when the agent does not say. */
  exit: number | null;
  interrupted?: boolean;
  /** It is still running. */
  background?: boolean;
  /** Where the agent put output that was too long for the event. */
  outputFile?: string | undefined;
}

export interface Finished extends Result {
  kind: "finished";
  command: string;
  /** Equal in two reports of one call. */
  callId?: string | undefined;
  durationMs?: number | undefined;
}

export interface Proposed {
  kind: "proposed";
  command: string;
}

export interface Started {
  kind: "started";
  /** A resumed session still has its context. */
  after: "nothing" | "pause" | "compaction";
}

export type Happening = Finished | Proposed | Started | { kind: "edited" } | { kind: "compacting" };

/** What an agent reported, in words that are the same for all of them. */
export type AgentEvent = Origin & Happening;

/** How a shell reports death by SIGHUP, SIGINT and SIGTERM. */
const INTERRUPTED = [129, 130, 143];

/** git too ends with 129, when it refuses its arguments. */
const REFUSED = /^(?:usage: git |error: unknown (?:option|switch) )/m;

export function isInterrupted({ interrupted, exit, output }: Result): boolean {
  return !!interrupted || (INTERRUPTED.includes(exit ?? 0) && !REFUSED.test(output));
}
