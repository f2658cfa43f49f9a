import { closeSync, constants, openSync } from "node:fs";
import { readIfPresent } from "../support/files.ts";
import { parseStat } from "../support/process-stat.ts";
import { LIBC_PATH } from "./libc.ts";

function askLibc(): string | undefined {
  try {
    closeSync(openSync("/dev/tty", constants.O_NONBLOCK));
    const { dlopen } = require("bun:ffi") as typeof import("bun:ffi");
    return `tty-${dlopen(LIBC_PATH, { getsid: { args: ["i32"], returns: "i32" } }).symbols.getsid(0)}`;
  } catch {
    return undefined;
  }
}

/** The session of the controlling terminal, if there is one. Where there is a /proc, reading it is quicker. */
export function terminalSession(): string | undefined {
  const stat = readIfPresent("/proc/self/stat")?.toString();
  if (!stat) return askLibc();
  const { session, terminal } = parseStat(stat);
  return terminal === 0 ? undefined : `tty-${session}`;
}
