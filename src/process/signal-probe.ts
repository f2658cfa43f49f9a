import { SIGCONT } from "./child.ts";
import { libc, pipe } from "./libc.ts";
import { reap } from "./running.ts";
import { spawnIdleHelper } from "./spawn.ts";

/** An idle shell in borg's process group. If a signal to borg has killed it too, that signal went to the whole job. */
export class SignalProbe {
  private constructor(
    private readonly pid: number,
    private readonly line: number,
  ) {}

  static start(): SignalProbe | undefined {
    const [listen, line] = pipe();
    const spawned = spawnIdleHelper("trap '' QUIT TSTP TTIN TTOU; read -r _", listen, 0);
    if ("pid" in spawned) return new SignalProbe(spawned.pid, line);
    libc.close(line);
    return undefined;
  }

  /** Ends the probe, and returns the signal that reached it first, or 0. */
  dismiss(): number {
    libc.close(this.line);
    libc.kill(this.pid, SIGCONT);
    return reap(this.pid) & 0x7f;
  }
}
