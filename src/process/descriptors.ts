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

export interface Destination {
  /** Equal for two descriptors that lead to one place. */
  identity: string;
  kind: "terminal" | "file" | "device" | "stream";
}

function linkOf(fd: number): string | undefined {
  const target = new Uint8Array(1024);
  const length = libc.readlink(`/proc/self/fd/${fd}`, target, target.length);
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
    const link = fd > 2 && fd !== libc.dirfd(folder) ? linkOf(fd) : undefined;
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
  const own = LINUX && linkOf(fd)?.startsWith("pipe:") ? open(`/proc/self/fd/${fd}`, O_WRONLY | O_NONBLOCK) : -1;
  return own < 0 ? fd : own;
}

export function hasNoReader(fd: number): boolean {
  return libc.poll(Int32Array.of(fd, ONLY_HANG_UP), 1, 0) > 0;
}

export async function destinationOf(fd: number): Promise<Destination> {
  const terminal = libc.isatty(fd) === 1;
  const link = LINUX ? linkOf(fd) : undefined;
  if (link === undefined) {
    const { fstatSync, statSync } = await import("node:fs");
    const stats = fstatSync(fd);
    const device = stats.isCharacterDevice() && stats.rdev !== statSync("/dev/null").rdev;
    return { identity: `${stats.dev}:${stats.ino}`, kind: terminal ? "terminal" : device ? "device" : "stream" };
  }
  if (terminal) return { identity: link, kind: "terminal" };
  if (link === "/dev/null" || seek(fd, 0, SEEK_CUR) < 0) return { identity: link, kind: "stream" };
  return { identity: link, kind: link.startsWith("/dev/") && !link.startsWith("/dev/shm/") ? "device" : "file" };
}
