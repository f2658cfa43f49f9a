import { type ProcessStat, parseStat } from "../../support/process-stat.ts";
import { linkOf } from "../descriptors.ts";
import { readBytes } from "../libc-files.ts";

function statOf(pid: number | "self"): ProcessStat {
  return parseStat(readBytes(`/proc/${pid}/stat`, 4096)?.toString());
}

/** Whether this process is part of another borg's command, and not a job of some shell inside that. */
export function isNested(): boolean {
  let { parent, group, session } = statOf("self");
  if (session === process.pid || linkOf(`/proc/${session}/exe`) !== process.execPath) return false;
  while (parent !== session) {
    const above = statOf(parent);
    if (above.group !== group) return false;
    parent = above.parent;
  }
  return true;
}
