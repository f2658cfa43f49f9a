/** A request that borg cannot meet. The message gives the cause and the way out. */
export class Refusal extends Error {
  readonly status: number = 1;
}

/** A command line that makes no sense. */
export class Misuse extends Refusal {
  override readonly status = 2;
}

const REMEDIES: Record<string, string> = {
  ENOSPC: "free some room and try again",
  EDQUOT: "free some room and try again",
  EROFS: "make it writable and try again",
  EACCES: "make it writable and try again",
  EPERM: "make it writable and try again",
};

/** What to tell a person about any fault. One of the disk's comes with its cause in words, and a way out. */
export function explanationOf(fault: unknown): string {
  const { code = "", path } = (fault ?? {}) as NodeJS.ErrnoException;
  const remedy = REMEDIES[code];
  if (!remedy) return messageOf(fault);
  return `cannot use ${path ?? "a file"}: ${reasonOf(fault)}; ${remedy}, or point BORG_HOME at another place for the store`;
}

export function messageOf(fault: unknown): string {
  return fault instanceof Error ? fault.message : String(fault);
}

/** Why a file could not be used, without Node's codes: `no such file or directory`. */
export function reasonOf(fault: unknown): string {
  return /^E[A-Z]+: ([^,]+)/.exec(messageOf(fault))?.[1] ?? messageOf(fault);
}
