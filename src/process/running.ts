import { SIGCONT } from "./child.ts";
import { EINTR, errno, libc } from "./libc.ts";

export const WNOHANG = 1;
const WNOHANG_UNTRACED = 3;

/** The command's process, whether it is borg's child or has a session of its own. */
export interface Running {
  pid: number;
  /** Its process group, unless that is borg's. */
  group?: number;
  /** The group that the keyboard's signals are for, likewise. */
  foreground?: number;
  /** Readable when `check` has news. */
  reports?: number;
  /** Its wait status, if it has stopped or ended since the last call. */
  check(): number | undefined;
  resume(inForeground: boolean): void;
  /** Call it once the command has ended and its output is read. */
  end(): void;
}

export function isStopped(status: number): boolean {
  return (status & 0xff) === 0x7f;
}

/** Waits for a helper to end, and returns its wait status. */
export function reap(pid: number): number {
  const status = new Int32Array(1);
  while (libc.waitpid(pid, status, 0) < 0 && errno() === EINTR);
  return status[0] ?? 0;
}

export function ownChild(pid: number): Running {
  const status = new Int32Array(1);
  return {
    pid,
    check() {
      const changed = libc.waitpid(pid, status, WNOHANG_UNTRACED);
      if (changed < 0 && errno() !== EINTR) throw new Error(`waitpid: ${libc.strerror(errno())}`);
      return changed === pid ? status[0] : undefined;
    },
    resume: () => void libc.kill(pid, SIGCONT),
    end() {},
  };
}
