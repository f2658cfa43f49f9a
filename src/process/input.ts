import { fstatSync, readlinkSync, statSync } from "node:fs";
import { ifPresent, readIfPresent } from "../support/files.ts";
import { parseStat } from "../support/process-stat.ts";

/** Linux shows what a process has open, and its session. */
function isOwnSession(): boolean {
  return parseStat(readIfPresent("/proc/self/stat")?.toString()).session === process.pid;
}

function stdinOf(pid: number | "self"): string | undefined {
  try {
    return readlinkSync(`/proc/${pid}/fd/0`);
  } catch {
    // Another user's process does not tell, and macOS has no /proc.
    return undefined;
  }
}

/** What stdin leads to, in Linux's words: a path, `pipe:[7]` or `socket:[7]`. Elsewhere only its kind is known. */
export function inputName(): string {
  const stats = fstatSync(0);
  return stdinOf("self") ?? (stats.isFile() ? "file:" : stats.isFIFO() ? "pipe:" : "");
}

/**
 * The input that was given to this command alone: a file's path, or null for one that cannot be had again, such as a
 * pipe. Undefined for a terminal, for nothing, and for the input of a whole script or session.
 */
export function ownInput(name: string): string | null | undefined {
  // A shell joins commands with pipes. A socket is from a program that starts whole command lines.
  if (!/^(?:\/|file:|pipe:)/.test(name) || name === stdinOf(process.ppid)) return undefined;
  if (name.startsWith("pipe:")) return isOwnSession() ? undefined : null;
  const stats = name.startsWith("/") ? ifPresent(() => statSync(name)) : undefined;
  if (!stats || stats.isFIFO()) return null;
  return stats.isFile() ? name : undefined;
}
