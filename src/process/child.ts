import { NAME } from "../support/name.ts";

export interface Command {
  argv: string[];
  /** What to start. Without it, or if it is gone, the first word is looked up. */
  file?: string | undefined;
}

/** Receives a copy of one channel's output. The bytes are only valid during the call. */
export interface Sink {
  push(bytes: Uint8Array): void;
}

/** Where output is copied. When both streams go to one place, `stderr` receives all of it, in order. */
export interface Sinks {
  stdout: Sink;
  stderr: Sink;
}

export interface Ending {
  /** As a shell reports it: 128 plus the number of the signal, if one killed the command. */
  status: number;
  signal: number | null;
  /** The command was told to stop, or lost its reader, so its status says nothing about its work. */
  wasInterrupted(): Promise<boolean>;
  /** A person has worked at a shell inside the command, so its output and status are those of other commands. */
  hostedShell?: boolean;
  /** Copies to the sinks the output that went straight into files. Call it at most once. */
  collect(): void;
}

/** The little file access that every run needs. Loading `node:fs` for it would cost a third of borg's time. */
export interface PlainFiles {
  exists(path: string): boolean;
  /** Undefined unless it is a regular file that can be read. Stops soon after `limit` bytes. */
  read(path: string, limit: number): Uint8Array | undefined;
  /** Appends ASCII. False if the file is missing, unwritable, or already larger than `limit`. */
  append(path: string, text: string, limit: number): boolean;
}

/** Puts whole lines between the command's own, if it writes to a terminal and that disturbs nothing just now. */
export type Interject = (lines: string) => boolean;

/** Work that goes on while the command runs. Neither may throw. */
export interface Meanwhile {
  /** Called once the command has started, for work that can hide behind it. */
  started(): Promise<void>;
  /** Called several times a second, once the command has run for `TICKS_AFTER_MS`. */
  tick(interject: Interject): Promise<void>;
}

export const TICKS_AFTER_MS = 300;

/** One process runs at most one command: the runner gives the command its descriptors for good. */
export interface Runner {
  files: PlainFiles;
  isTerminal(fd: number): boolean;
  /** What stdin led to when the command started, as `inputName` gives it. */
  inputName(): string;
  warn(text: string): void;
  /** Sets or removes a variable for the command. `process.env` stays as it was. */
  setVariable(name: string, value: string | undefined): void;
  /** Sets the command's soft `ulimit -n`, where that is possible. */
  limitOpenFiles(count: number): void;
  run(command: Command, sinks: Sinks, meanwhile: Meanwhile): Promise<Ending>;
  /** Runs the command unobserved, in this process's place where that is possible. */
  become(command: Command): Promise<never>;
  /** Ends this process as the command ended. */
  exit(ending: Pick<Ending, "status" | "signal">): never;
}

export const SIGHUP = 1;
export const SIGINT = 2;
export const SIGKILL = 9;
export const SIGPIPE = 13;
export const SIGTERM = 15;
export const SIGCONT = process.platform === "linux" ? 18 : 19;
export const SIGSTOP = process.platform === "linux" ? 19 : 17;
export const SIGTSTP = process.platform === "linux" ? 20 : 18;
export const SIGTTIN = 21;
export const SIGTTOU = 22;

/** The signals that ask a command to stop; its status after one is no verdict. */
export const INTERRUPTS = [SIGHUP, SIGINT, SIGTERM];

export function isStop(signal: number | null): boolean {
  return signal !== null && [...INTERRUPTS, SIGPIPE].includes(signal);
}

export function ended(status: number, signal: number | null, interrupted: boolean): Ending {
  return { status, signal, wasInterrupted: async () => interrupted || isStop(signal), collect: () => {} };
}

/** Reports a command that cannot start as a shell does, with one line and status 127 or 126. */
export function notStarted(program: string, missing: boolean, reason: string): { line: string; ending: Ending } {
  const name = program.replace(/[\x00-\x1f\x7f-\x9f]/g, "?");
  const why = missing && !program.includes("/") ? "command not found" : reason;
  return { line: `${NAME}: ${name}: ${why}\n`, ending: ended(missing ? 127 : 126, null, false) };
}
