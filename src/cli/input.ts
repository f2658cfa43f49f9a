import { closeSync, fstatSync, openSync } from "node:fs";
import { Capture } from "../reading/clean/capture.ts";
import { readSome } from "../support/blocking.ts";
import { Misuse, Refusal, reasonOf } from "../support/refusal.ts";
import { isTerminal } from "./output.ts";

const CHUNK = 256 * 1024;

/** The bytes of a file, or of stdin, in pieces. Each is only valid until the next. */
export function* chunksOf(path: string | undefined, limit = Number.POSITIVE_INFINITY): Generator<Buffer> {
  // A socket, which some callers give as stdin, cannot be opened again by name.
  const stdin = path === undefined || path === "-" || path === "/dev/stdin";
  if (path === undefined && isTerminal(0)) throw new Misuse("give a FILE, or pipe the input in");
  const name = stdin ? "stdin" : path;
  const tooLarge = (): Refusal => new Refusal(`${name} is larger than ${limit / 1024 / 1024} MB`);
  const chunk = Buffer.allocUnsafeSlow(CHUNK);
  let fd = 0;
  try {
    if (!stdin) fd = openSync(path, "r");
    if (fstatSync(fd).size > limit) throw tooLarge();
    for (let total = 0, count = readSome(fd, chunk); count > 0; count = readSome(fd, chunk)) {
      total += count;
      if (total > limit) throw tooLarge();
      yield chunk.subarray(0, count);
    }
  } catch (fault) {
    throw fault instanceof Refusal ? fault : new Refusal(`cannot read ${name}: ${reasonOf(fault)}`);
  } finally {
    if (fd > 0) closeSync(fd);
  }
}

export function wholeFile(path: string | undefined, limit: number): Buffer {
  return Buffer.concat(Array.from(chunksOf(path, limit), (chunk) => Buffer.from(chunk)));
}

/** What matters of a log of any size. */
export function logIn(path: string | undefined, isOwnError?: (line: string) => boolean): string {
  const capture = new Capture(isOwnError);
  for (const chunk of chunksOf(path)) capture.push(chunk);
  return capture.text();
}

/** Whether the next line typed at the terminal is a yes. */
export function typesYes(): boolean {
  const chunk = Buffer.allocUnsafe(1024);
  return /^y(?:es)?$/i.test(chunk.toString("utf8", 0, readSome(0, chunk)).trim());
}
