import type * as Ffi from "bun:ffi";
import { ffi, LIBC_PATH, LINUX } from "../libc.ts";

const EVERYWHERE = {
  grantpt: { args: ["i32"], returns: "i32" },
  posix_openpt: { args: ["i32"], returns: "i32" },
  ptsname: { args: ["i32"], returns: "cstring" },
  setsid: { returns: "i32" },
  tcflush: { args: ["i32", "i32"], returns: "i32" },
  tcgetattr: { args: ["i32", "ptr"], returns: "i32" },
  tcsetattr: { args: ["i32", "i32", "ptr"], returns: "i32" },
  tcsetpgrp: { args: ["i32", "i32"], returns: "i32" },
  ttyname: { args: ["i32"], returns: "cstring" },
  unlockpt: { args: ["i32"], returns: "i32" },
} as const;

const ON_LINUX = {
  clone: { args: ["ptr", "ptr", "i32", "ptr"], returns: "i32" },
  epoll_create1: { args: ["i32"], returns: "i32" },
  epoll_ctl: { args: ["i32", "i32", "i32", "ptr"], returns: "i32" },
  epoll_wait: { args: ["i32", "ptr", "i32", "i32"], returns: "i32" },
  getcontext: { args: ["ptr"], returns: "i32" },
  makecontext: { args: ["ptr", "ptr", "i32", "i64", "i64", "i64", "i64", "i64", "i64"] },
  malloc: { args: ["usize"], returns: "ptr" },
  memcpy: { args: ["ptr", "ptr", "usize"] },
  posix_spawnattr_setsigmask: { args: ["ptr", "ptr"], returns: "i32" },
  sigprocmask: { args: ["i32", "ptr", "ptr"], returns: "i32" },
} as const;

/** The part of libc that only a run on a terminal needs. */
export let tty: Ffi.ConvertFns<typeof EVERYWHERE & typeof ON_LINUX>;

export function loadTerminalCalls(): void {
  const library = ffi.dlopen(LIBC_PATH, LINUX ? { ...EVERYWHERE, ...ON_LINUX } : EVERYWHERE);
  if (library instanceof Error) throw library;
  tty = library.symbols as typeof tty;
}

export const TIOCGWINSZ = LINUX ? 0x5413 : 0x40087468;
export const TIOCSWINSZ = LINUX ? 0x5414 : 0x80087467;
export const TIOCPKT = LINUX ? 0x5420 : 0x80047470;
export const TIOCSCTTY = LINUX ? 0x540e : 0x20007461;
export const TIOCSPGRP = LINUX ? 0x5410 : 0x80047476;
export const TIOCSTI = LINUX ? 0x5412 : 0x80017472;
export const FIONREAD = LINUX ? 0x541b : 0x4004667f;
export const TCIFLUSH = LINUX ? 0 : 1;
