export interface ProcessStat {
  parent: number;
  group: number;
  session: number;
  /** Its controlling terminal's device, or 0. */
  terminal: number;
}

/** The text of Linux's /proc/PID/stat. Without any, every field is NaN. */
export function parseStat(text = ""): ProcessStat {
  // The program's name before them may hold spaces and brackets.
  const [, parent, group, session, terminal] = text.slice(text.lastIndexOf(")") + 2).split(" ");
  return { parent: Number(parent), group: Number(group), session: Number(session), terminal: Number(terminal) };
}
