import { readlinkSync } from "node:fs";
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
