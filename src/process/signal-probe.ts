import { EINTR, errno, libc, O_WRONLY, open, pipe } from "./libc.ts";
import { spawnHelper } from "./spawn.ts";

/**
 * An idle shell in the process group that borg and the command share. It does two things that borg cannot.
 * If a signal killed it too, that signal went to the whole group, and forwarding would deliver it twice.
 * And if borg gets SIGKILL, it passes that on.
 */
export class SignalProbe {
  private constructor(
    private readonly pid: number,
    private readonly line: number,
  ) {}

  static start(child: number): SignalProbe | undefined {
    const [listen, line] = pipe();
    const nothing = open("/dev/null", O_WRONLY);
    const spawned = spawnHelper(`trap '' QUIT TSTP TTIN TTOU; read -r dismissal || kill -KILL ${child}`, [
      [listen, 0],
      [nothing, 1],
      [nothing, 2],
    ]);
    libc.close(listen);
    libc.close(nothing);
    if ("pid" in spawned) return new SignalProbe(spawned.pid, line);
    libc.close(line);
    return undefined;
  }

  /** Ends the probe, and returns the signal that reached it first, or 0. */
  dismiss(): number {
    libc.write(this.line, Uint8Array.of(10), 1);
    libc.close(this.line);
    process.kill(this.pid, "SIGCONT");
    const status = new Int32Array(1);
    while (libc.waitpid(this.pid, status, 0) < 0 && errno() === EINTR);
    return (status[0] ?? 0) & 0x7f;
  }
}
