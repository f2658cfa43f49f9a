import { fstatSync } from "node:fs";
import { callerText, isRunByAgent } from "../support/agent-text.ts";
import { writeWhole } from "../support/blocking.ts";
import { logText } from "../support/ci-log.ts";
import { errorCode } from "../support/files.ts";
import { NAME } from "../support/name.ts";
import { type Paint, paintFor } from "../support/paint.ts";
import { printable, printableJson } from "../support/printable.ts";

/** `node:tty` is slow to load, and is only needed where the answer could be yes. */
export function isTerminal(fd: number): boolean {
  return fstatSync(fd).isCharacterDevice() && process.getBuiltinModule("node:tty").isatty(fd);
}

let painter: Paint | undefined;

/** Colours for stdout. */
export const paint: Paint = (style, text) => {
  painter ??= paintFor(isTerminal(1));
  return painter(style, text);
};

/** How long a line on stdout may be. */
export function columns(): number {
  return (isTerminal(1) && process.stdout.columns) || Number.POSITIVE_INFINITY;
}

/** Writes all of a text before it returns, so that exiting loses nothing. */
export function write(fd: number, text: string): void {
  const bytes = Buffer.from(text);
  try {
    writeWhole(fd, bytes);
  } catch (fault) {
    // As for any filter, a reader that has had enough (`| head`) is no error.
    if (errorCode(fault) === "EPIPE") process.exit(0);
    throw fault;
  }
}

/** Prints lines on stdout. An empty text prints nothing. */
export function print(text: string): void {
  if (text) write(1, `${logText(text)}\n`);
}

/** Prints what a stranger may have written, for a person or for the agent that ran borg. */
export function printRecords(text: string): void {
  print(callerText(text));
}

export function jsonText(value: unknown, indent: number | undefined): string {
  const json = printableJson(value, indent);
  // An agent reads JSON as it stands, tags and all.
  return isRunByAgent() ? json.replaceAll("<", "\\u003c") : json;
}

export function printJson(value: unknown): void {
  print(jsonText(value, isTerminal(1) ? 2 : undefined));
}

export function warn(text: string): void {
  write(2, `${NAME}: ${callerText(printable(text, 2000))}\n`);
}
