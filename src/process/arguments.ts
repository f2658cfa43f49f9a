import { LINUX, libc } from "./libc.ts";
import { readBytes } from "./libc-files.ts";

/** A word for libc: text, or bytes that end in a zero. */
export type CWord = string | Uint8Array;

let ownArguments: string[] | undefined;

/** One of this process's arguments as the kernel has it, counted from the end. */
function ownArgument(fromEnd: number): Uint8Array | undefined {
  ownArguments ??= readBytes("/proc/self/cmdline", Number.POSITIVE_INFINITY)
    ?.toString("latin1")
    .split("\0")
    .slice(0, -1);
  const original = ownArguments?.at(fromEnd);
  return original === undefined ? undefined : Buffer.from(`${original}\0`, "latin1");
}

/** Call it before the process's arguments are overwritten. */
export function keepRawArguments(argv: string[]): void {
  rawArguments(argv);
}

/** Arguments that are not UTF-8 reach JavaScript mangled, so they are looked up again. */
export function rawArguments(argv: string[]): CWord[] {
  const words: CWord[] = [];
  for (const word of argv) {
    const original = LINUX && word.includes("\ufffd") ? ownArgument(words.length - argv.length) : undefined;
    words.push(original ?? word);
  }
  return words;
}

/** A C `argv`. The copies of its words are never freed, which a process that runs one command can afford. */
export function vector(words: CWord[]): BigUint64Array {
  const pointers = new BigUint64Array(words.length + 1);
  let index = 0;
  for (const word of words) pointers[index++] = BigInt(libc.strdup(word) ?? 0);
  return pointers;
}
