import {
  F_SETFD,
  fcntl,
  ffi,
  LINUX,
  libc,
  O_NONBLOCK,
  O_RDWR,
  O_WRONLY,
  ONLY_HANG_UP,
  open,
  SEEK_CUR,
  seek,
} from "./libc.ts";

const DIRENT_NAME_OFFSET = 19;
const BUNS_OWN = ["anon_inode:[eventpoll]", "anon_inode:[eventfd]", "anon_inode:[timerfd]"];

export const CONTROLLING = "/dev/tty";

export interface Destination {
  /** Equal for two descriptors that lead to one place. */
  identity: string;
  kind: "terminal" | "file" | "device" | "stream";
  /**
   * Whether `poll` can tell that the reader has gone; otherwise the next write does. macOS watches the reading side
   * for that. It refuses to for /dev/null, at once and every time, and takes a socket whose peer only has nothing
   * more to say for one that is closed.
   */
  tellsOfHangUp: boolean;
}

export function linkOf(path: string): string | undefined {
  const target = new Uint8Array(1024);
  const length = libc.readlink(path, target, target.length);
  return length < 0 ? undefined : String(new ffi.CString(ffi.ptr(target), 0, length));
}

/**
 * The descriptors above 2 that this process was given. On Linux, Bun marks them close-on-exec like its own.
 * Call this before anything spawns or opens: Bun closes its own on other threads, and numbers get reused.
 */
export function inheritedDescriptors(): number[] {
  const folder = LINUX ? libc.opendir("/proc/self/fd") : null;
  if (!folder) return [];
  const found: number[] = [];
  for (let entry = libc.readdir(folder); entry; entry = libc.readdir(folder)) {
    const fd = Number(String(new ffi.CString(entry, DIRENT_NAME_OFFSET)));
    const link = fd > 2 && fd !== libc.dirfd(folder) ? linkOf(`/proc/self/fd/${fd}`) : undefined;
    if (link && !BUNS_OWN.includes(link) && !link.startsWith(`/proc/${process.pid}/`)) found.push(fd);
  }
  libc.closedir(folder);
  return found;
}

export function keepOnExec(fds: number[]): void {
  for (const fd of fds) fcntl(fd, F_SETFD, 0);
}

/** Lets go of a standard descriptor, so that the other end sees the command alone. */
export function release(fd: number): void {
  const nothing = open("/dev/null", O_RDWR);
  if (nothing < 0) return;
  libc.dup2(nothing, fd);
  libc.close(nothing);
}

/** A descriptor of borg's own for a pipe, so that only its writes never block. Else the descriptor itself. */
export function withoutBlocking(fd: number): number {
  const own =
    LINUX && linkOf(`/proc/self/fd/${fd}`)?.startsWith("pipe:")
      ? open(`/proc/self/fd/${fd}`, O_WRONLY | O_NONBLOCK)
      : -1;
  return own < 0 ? fd : own;
}

export function hasNoReader(fd: number): boolean {
  return libc.poll(Int32Array.of(fd, ONLY_HANG_UP), 1, 0) > 0;
}

export async function destinationOf(fd: number): Promise<Destination> {
  const terminal = libc.isatty(fd) === 1;
  if (terminal && libc.tcgetpgrp(fd) >= 0) return { identity: CONTROLLING, kind: "terminal", tellsOfHangUp: LINUX };
  const link = LINUX ? linkOf(`/proc/self/fd/${fd}`) : undefined;
  if (link !== undefined)
    return { identity: link, kind: terminal ? "terminal" : kindOf(fd, link), tellsOfHangUp: true };
  const { fstatSync, statSync } = await import("node:fs");
  const stats = fstatSync(fd);
  const device = stats.isCharacterDevice() && stats.rdev !== statSync("/dev/null").rdev;
  const kind = terminal ? "terminal" : device ? "device" : "stream";
  return { identity: `${stats.dev}:${stats.ino}`, kind, tellsOfHangUp: LINUX || stats.isFIFO() };
}

function kindOf(fd: number, link: string): Destination["kind"] {
  if (link === "/dev/null" || seek(fd, 0, SEEK_CUR) < 0) return "stream";
  return link.startsWith("/dev/") && !link.startsWith("/dev/shm/") ? "device" : "file";
}
