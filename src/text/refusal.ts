/** A request that borg cannot meet. The message gives the cause and the way out. */
export class Refusal extends Error {
  readonly status: number = 1;
}

/** A command line that makes no sense. */
export class Misuse extends Refusal {
  override readonly status = 2;
}

export function messageOf(fault: unknown): string {
  return fault instanceof Error ? fault.message : String(fault);
}

/** Why a file could not be used, without Node's codes: `no such file or directory`. */
export function reasonOf(fault: unknown): string {
  return /^E[A-Z]+: ([^,]+)/.exec(messageOf(fault))?.[1] ?? messageOf(fault);
}
