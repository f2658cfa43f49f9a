import { linkOf } from "../descriptors.ts";
import { readBytes } from "../libc-files.ts";

function statOf(pid: number | string): string[] {
  const stat = readBytes(`/proc/${pid}/stat`, 4096)?.toString() ?? "";
  return stat.slice(stat.lastIndexOf(")") + 2).split(" ");
}

/** Whether this process is part of another borg's command, and not a job of some shell inside that. */
export function isNested(): boolean {
  let [, parent = "", group, session] = statOf("self");
  if (session === String(process.pid) || linkOf(`/proc/${session}/exe`) !== process.execPath) return false;
  while (parent !== session) {
    const stat = statOf(parent);
    if (stat[2] !== group) return false;
    parent = stat[1] ?? "";
  }
  return true;
}
