import type { Ending } from "./child.ts";
import { restoreDefault } from "./inherited.ts";
import { LINUX, libc } from "./libc.ts";

const RLIMIT_CORE = 4;
/** QUIT, ILL, TRAP, ABRT, EMT, FPE, BUS, SEGV and SYS. */
const REPORTED_ON_MACOS = [3, 4, 5, 6, 7, 8, 10, 11, 12];

/** Skips Bun's own exit, which would put back terminal modes that the command changed on purpose. */
export function exitAs({ status, signal }: Pick<Ending, "status" | "signal">): never {
  // macOS would write a crash report for borg.
  if (signal !== null && (LINUX || !REPORTED_ON_MACOS.includes(signal))) {
    // The command's core dump must not be overwritten by borg's. Linux takes 1 as "none", for piped dumps too.
    libc.setrlimit(RLIMIT_CORE, LINUX ? BigUint64Array.of(1n, 1n) : new BigUint64Array(2));
    restoreDefault(signal);
    libc.raise(signal);
  }
  return libc._exit(status) as never;
}
