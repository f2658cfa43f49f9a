import { readlinkSync, rmSync, writeFileSync } from "node:fs";
import { errorCode, ifPresent, isOlderThan, makeFolder, namesIn } from "./files.ts";
import { paths } from "./layout.ts";

const WAIT_MS = 10_000;
/** No holder needs this long, so the claim's process is gone and its pid reused, or it is on another machine. */
const ABANDONED_MS = 30_000;

function sleep(ms: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
}

/** A pid means something only within its namespace, and sandboxes have their own. */
function pidSpace(): string {
  return ifPresent(() => readlinkSync("/proc/self/ns/pid"))?.replace(/\D/g, "") ?? "0";
}

function isDead(pid: number): boolean {
  try {
    process.kill(pid, 0);
    return false;
  } catch (fault) {
    return errorCode(fault) === "ESRCH";
  }
}

/** The other live claims on a lock. No two claims share a name, so a dead one can be removed without a race. */
function rivals(folder: string, name: string, own: string, space: string): string[] {
  return namesIn(folder).filter((claim) => {
    if (claim === own || !claim.startsWith(`${name}+`)) return false;
    const [, , claimSpace, pid] = claim.split("+");
    const dead = (claimSpace === space && isDead(Number(pid))) || isOlderThan(`${folder}/${claim}`, ABANDONED_MS);
    if (dead) rmSync(`${folder}/${claim}`, { force: true });
    return !dead;
  });
}

/**
 * Runs `action` while no other process holds the named lock. Each contender puts down a claim, and holds the lock
 * when it sees no other. Of those that see each other, all but the earliest step back.
 */
export function withLock<Result>(home: string, name: string, action: () => Result): Result {
  const folder = paths.locks(home);
  const space = pidSpace();
  const started = Date.now();
  const own = [name, started, space, process.pid].join("+");
  const path = `${folder}/${own}`;
  makeFolder(folder);
  try {
    for (;;) {
      writeFileSync(path, "", { mode: 0o600 });
      const others = rivals(folder, name, own, space);
      if (others.length === 0) return action();
      if (Date.now() - started > WAIT_MS) throw new Error(`another borg has held ${folder}/${others[0]} too long`);
      const earlier = others.some((claim) => claim < own);
      if (earlier) rmSync(path);
      sleep(earlier ? 2 + Math.random() * 20 : 1);
    }
  } finally {
    rmSync(path, { force: true });
  }
}
