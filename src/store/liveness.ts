import { readFileSync, readlinkSync } from "node:fs";
import { errorCode, ifPresent } from "../support/files.ts";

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
    const stat = ifPresent(() => readFileSync(`/proc/${pid}/stat`, "latin1")) ?? "";
    pid = Number(stat.slice(stat.lastIndexOf(")") + 2).split(" ")[1]);
  }
  return pids;
}
