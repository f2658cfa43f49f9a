import { fstatSync, readFileSync, readlinkSync } from "node:fs";
import { ifPresent } from "../support/files.ts";

/** Linux shows what a process has open, and its session. */
function isOwnSession(): boolean {
  const stat = ifPresent(() => readFileSync("/proc/self/stat", "utf8"));
  return stat?.slice(stat.lastIndexOf(")") + 2).split(" ")[3] === String(process.pid);
}

function stdinOf(pid: number | "self"): string | undefined {
  try {
    return readlinkSync(`/proc/${pid}/fd/0`);
  } catch {
    // Another user's process does not tell, and macOS has no /proc.
    return undefined;
  }
}

/**
 * The input that was given to this command alone: a file's path, or null for one that cannot be had again, such as a
 * pipe. Undefined for a terminal, for nothing, and for the input of a whole script or session.
 */
export function ownInput(): string | null | undefined {
  const stats = fstatSync(0);
  if (!stats.isFile() && !stats.isFIFO() && !stats.isSocket()) return undefined;
  const own = stdinOf("self");
  if (own !== undefined && own === stdinOf(process.ppid)) return undefined;
  if (stats.isFile()) return stats.nlink > 0 ? (own ?? null) : null;
  // A shell joins commands with pipes. A socket is from a program that starts whole command lines.
  return isOwnSession() || stats.isSocket() ? undefined : null;
}
