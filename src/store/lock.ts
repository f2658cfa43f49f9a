import { existsSync, rmSync, statSync, writeFileSync } from "node:fs";
import { sleep } from "../support/blocking.ts";
import { isOlderThan, makeFolder, namesIn } from "../support/files.ts";
import { paths } from "./layout.ts";
import { isDead, pidSpace } from "./liveness.ts";

const WAIT_MS = 10_000;
/** A claim that stands this long is taken over: its process may be paused, or have ended in a container. */
const PATIENCE_MS = 400;
/** A claim of this age is not waited for at all. */
const ABANDONED_MS = 30_000;

/** The other live claims on a lock. No two claims share a name, so a dead one can be removed without a race. */
function rivals(
  folder: string,
  name: string,
  own: string,
  space: string,
  hasStalled: (path: string) => boolean,
): string[] {
  return namesIn(folder).filter((claim) => {
    if (claim === own || !claim.startsWith(`${name}+`)) return false;
    const [, , claimSpace, pid] = claim.split("+");
    const path = `${folder}/${claim}`;
    const dead = (claimSpace === space && isDead(Number(pid))) || isOlderThan(path, ABANDONED_MS) || hasStalled(path);
    if (dead) rmSync(path, { force: true });
    return !dead;
  });
}

/** Those who wait keep renewing their claims, so only a holder's or a dead one's stays as it is. */
function stallWatch(patienceMs: number): (path: string) => boolean {
  const firstSeen = new Map<string, number>();
  return (path) => {
    const state = `${path} ${statSync(path, { throwIfNoEntry: false })?.mtimeMs}`;
    if (!firstSeen.has(state)) firstSeen.set(state, performance.now());
    return performance.now() - (firstSeen.get(state) ?? 0) > patienceMs;
  };
}

/** Each contender puts down a claim, and holds the lock when it sees no other. Of those that see each other, all but the earliest step back. */
function acquire(folder: string, name: string, own: string, space: string, patienceMs: number): void {
  const path = `${folder}/${own}`;
  const started = performance.now();
  const hasStalled = stallWatch(patienceMs);
  for (;;) {
    writeFileSync(path, "", { mode: 0o600 });
    const others = rivals(folder, name, own, space, hasStalled);
    if (others.length === 0) return;
    if (performance.now() - started > WAIT_MS)
      throw new Error(`other borgs have kept ${folder}/${name} locked too long`);
    const earlier = others.some((claim) => claim < own);
    if (earlier) rmSync(path, { force: true });
    sleep(earlier ? 2 + Math.random() * 20 : 1);
  }
}

/**
 * Runs `action` under the named lock. A slow holder may lose it, so `action` calls `confirm` just before it writes,
 * and is then run again from its start.
 */
export function withLock<Result>(home: string, name: string, action: (confirm: () => void) => Result): Result {
  const folder = paths.locks(home);
  const space = pidSpace();
  const own = [name, Date.now(), space, process.pid].join("+");
  const path = `${folder}/${own}`;
  function confirm(): void {
    if (!existsSync(path)) throw new Error(`another borg has taken over ${path}`);
  }
  makeFolder(folder);
  try {
    // Two slow holders must not keep taking the lock from each other.
    for (let patienceMs = PATIENCE_MS; ; patienceMs *= 2) {
      acquire(folder, name, own, space, patienceMs);
      try {
        return action(confirm);
      } catch (fault) {
        if (existsSync(path) || patienceMs > WAIT_MS) throw fault;
      }
    }
  } finally {
    rmSync(path, { force: true });
  }
}
