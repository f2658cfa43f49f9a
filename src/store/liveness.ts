import { readlinkSync } from "node:fs";
import { errorCode, ifPresent, readIfPresent } from "../support/files.ts";
import { parseStat } from "../support/process-stat.ts";

/** A pid means something only within its namespace, and sandboxes have their own. */
export function pidSpace(): string {
  return ifPresent(() => readlinkSync("/proc/self/ns/pid"))?.replace(/\D/g, "") ?? "0";
}

export function isDead(pid: number): boolean {
  try {
    process.kill(pid, 0);
    return false;
  } catch (fault) {
    return errorCode(fault) === "ESRCH";
  }
}

/** This process and those above it. Without /proc, only its parent is known. */
export function ownLineage(): number[] {
  const pids = [process.pid];
  for (let pid = process.ppid; pid > 1; ) {
    pids.push(pid);
    pid = parseStat(readIfPresent(`/proc/${pid}/stat`)?.toString()).parent;
  }
  return pids;
}
