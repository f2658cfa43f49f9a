import { SIGKILL } from "./child.ts";
import { linkOf } from "./descriptors.ts";
import { LINUX, libc, pipe } from "./libc.ts";
import { type Running, reap } from "./running.ts";
import { POSIX_SPAWN_SETPGROUP, spawnIdleHelper } from "./spawn.ts";

const AF_UNIX = 1;
const SOCK_STREAM_CLOEXEC = 0x80001;
const SOL_SOCKET = 1;
const SO_RCVTIMEO = 20;
const LOOK_EVERY_US = 100_000n;

/** Two ends of a line on which a read gives up after a while, so that a shell can sleep without starting `sleep`. */
function impatientLine(): [number, number] {
  const ends = new Int32Array(2);
  if (libc.socketpair(AF_UNIX, SOCK_STREAM_CLOEXEC, 0, ends) < 0) return pipe();
  const [reader = -1, writer = -1] = ends;
  libc.setsockopt(reader, SOL_SOCKET, SO_RCVTIMEO, BigInt64Array.of(0n, LOOK_EVERY_US), 16);
  return [reader, writer];
}

/** An idle shell outside the job. It passes on the two signals that borg cannot catch: KILL, and on Linux STOP. */
export class Guard {
  private constructor(
    private readonly pid: number,
    private readonly line: number,
  ) {}

  static start({ pid, group }: Running, passesStops: boolean): Guard | undefined {
    const target = group ? -group : pid;
    // In a container, /proc may be about other processes.
    const looks = passesStops && LINUX && linkOf("/proc/self") === String(process.pid);
    const look = `while read -r _; read -r stat </proc/${process.pid}/stat; do
      case \${stat##*) } in [ZX]*) break ;; T*) [ "$sent" ] || kill -s STOP -- ${target}; sent=1 ;; esac
    done`;
    const [listen, line] = looks ? impatientLine() : pipe();
    const script = `cd /; ${looks ? look : "read -r _"}; kill -s KILL -- ${target} ${pid}`;
    const spawned = spawnIdleHelper(script, listen, POSIX_SPAWN_SETPGROUP);
    if ("pid" in spawned) return new Guard(spawned.pid, line);
    libc.close(line);
    return undefined;
  }

  dismiss(): void {
    libc.kill(this.pid, SIGKILL);
    reap(this.pid);
    libc.close(this.line);
  }
}
