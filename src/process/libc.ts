import type * as Ffi from "bun:ffi";

export const LINUX = process.platform === "linux";
/** Before glibc 2.34, `dlsym` is in libdl. Every glibc has that library, and through it all of libc is found. */
export const LIBC_PATH = LINUX ? "libdl.so.2" : "/usr/lib/libSystem.B.dylib";

// Apple arm64 passes variadic arguments on the stack: six fillers push the third argument there.
const STACK_VARIADIC = !LINUX && process.arch === "arm64";
const FILLERS = STACK_VARIADIC ? (["i64", "i64", "i64", "i64", "i64", "i64"] as const) : ([] as const);
const ERRNO = LINUX ? "__errno_location" : "__error";

const SYMBOLS = {
  [ERRNO as "__error"]: { returns: "ptr" },
  _exit: { args: ["i32"] },
  access: { args: ["cstring", "i32"], returns: "i32" },
  close: { args: ["i32"], returns: "i32" },
  closedir: { args: ["ptr"], returns: "i32" },
  dirfd: { args: ["ptr"], returns: "i32" },
  dlsym: { args: ["i64", "cstring"], returns: "ptr" },
  dup2: { args: ["i32", "i32"], returns: "i32" },
  execvp: { args: ["cstring", "ptr"], returns: "i32" },
  fcntl: { args: ["i32", "i32", ...FILLERS, "i64"], returns: "i32" },
  // Never called. It came with glibc 2.25, and an older `posix_spawn` hides why a command did not start.
  getentropy: { returns: "i32" },
  getpgrp: { returns: "i32" },
  getrlimit: { args: ["i32", "ptr"], returns: "i32" },
  ioctl: { args: ["i32", "u64", ...FILLERS, "ptr"], returns: "i32" },
  isatty: { args: ["i32"], returns: "i32" },
  kill: { args: ["i32", "i32"], returns: "i32" },
  lseek: { args: ["i32", "i64", "i32"], returns: "i64" },
  open: { args: ["cstring", "i32"], returns: "i32" },
  opendir: { args: ["cstring"], returns: "ptr" },
  pipe: { args: ["ptr"], returns: "i32" },
  poll: { args: ["ptr", "u32", "i32"], returns: "i32" },
  posix_spawn_file_actions_adddup2: { args: ["ptr", "i32", "i32"], returns: "i32" },
  posix_spawn_file_actions_init: { args: ["ptr"], returns: "i32" },
  posix_spawnattr_init: { args: ["ptr"], returns: "i32" },
  posix_spawnattr_setflags: { args: ["ptr", "i16"], returns: "i32" },
  posix_spawnattr_setsigdefault: { args: ["ptr", "ptr"], returns: "i32" },
  posix_spawnp: { args: ["ptr", "ptr", "ptr", "ptr", "ptr", "ptr"], returns: "i32" },
  raise: { args: ["i32"], returns: "i32" },
  read: { args: ["i32", "ptr", "usize"], returns: "i32" },
  readdir: { args: ["ptr"], returns: "ptr" },
  readlink: { args: ["cstring", "ptr", "usize"], returns: "i32" },
  setenv: { args: ["cstring", "cstring", "i32"], returns: "i32" },
  setrlimit: { args: ["i32", "ptr"], returns: "i32" },
  setsockopt: { args: ["i32", "i32", "i32", "ptr", "u32"], returns: "i32" },
  sigaction: { args: ["i32", "ptr", "ptr"], returns: "i32" },
  socketpair: { args: ["i32", "i32", "i32", "ptr"], returns: "i32" },
  strdup: { args: ["cstring"], returns: "ptr" },
  strerror: { args: ["i32"], returns: "cstring" },
  strncpy: { args: ["ptr", "cstring", "usize"] },
  tcgetpgrp: { args: ["i32"], returns: "i32" },
  unsetenv: { args: ["cstring"], returns: "i32" },
  waitpid: { args: ["i32", "ptr", "i32"], returns: "i32" },
  write: { args: ["i32", "cstring", "usize"], returns: "i32" },
} as const;

export let ffi: typeof Ffi;
export let libc: Ffi.ConvertFns<typeof SYMBOLS>;
export let errnoAddress: Ffi.Pointer;

/** Must come before any other use of this folder's libc code. Throws where there is no libc to load. */
export function loadLibc(): void {
  // `bun:ffi` is a thin layer over this object, and loading it would cost a tenth of a run.
  ffi = (Bun as unknown as { FFI: typeof Ffi }).FFI;
  const library = ffi.dlopen(LIBC_PATH, SYMBOLS);
  if (library instanceof Error) throw library;
  libc = library.symbols;
  errnoAddress = libc[ERRNO as "__error"]() as Ffi.Pointer;
}

export function errno(): number {
  return ffi.read.i32(errnoAddress);
}

type Variadic = (...values: unknown[]) => number;

export function fcntl(fd: number, command: number, value = 0): number {
  const call = libc.fcntl as unknown as Variadic;
  return STACK_VARIADIC ? call(fd, command, 0, 0, 0, 0, 0, 0, value) : call(fd, command, value);
}

export function ioctl(fd: number, request: number, data: NodeJS.TypedArray | null): number {
  const call = libc.ioctl as unknown as Variadic;
  return STACK_VARIADIC ? call(fd, request, 0, 0, 0, 0, 0, 0, data) : call(fd, request, data);
}

/** Room for libc's opaque structures on every platform. */
export const OPAQUE_SIZE = 512;
export const RTLD_DEFAULT = LINUX ? 0 : -2;
export const EINTR = 4;
export const EAGAIN = LINUX ? 11 : 35;
export const O_WRONLY = 1;
export const O_RDWR = 2;
export const O_APPEND = LINUX ? 0x400 : 0x8;
export const O_NONBLOCK = LINUX ? 0x800 : 0x4;
export const O_NOCTTY = LINUX ? 0x100 : 0x20000;
export const O_CLOEXEC = LINUX ? 0x80000 : 0x1000000;
export const F_SETFD = 2;
export const F_GETFL = 3;
export const F_SETFL = 4;
export const F_SETPIPE_SZ = 1031;
export const SEEK_SET = 0;
export const SEEK_CUR = 1;
export const SEEK_END = 2;
export const POLLIN = 1;
export const POLLOUT = 4;
export const POLLHUP = 16;
export const POLLNVAL = 32;
/** What to ask of `poll` to hear only of a hang-up. Linux reports one unasked, and macOS does not. */
export const ONLY_HANG_UP = LINUX ? 0 : POLLHUP;

/** Opens an existing file, close-on-exec. Negative on failure. */
export function open(path: string, flags = 0): number {
  return libc.open(path, flags | O_CLOEXEC | O_NOCTTY);
}

export function isReady(fd: number, event: number, asked = event): boolean {
  const polled = Int32Array.of(fd, asked);
  return libc.poll(polled, 1, 0) > 0 && (((polled[1] ?? 0) >> 16) & event) !== 0;
}

export function seek(fd: number, offset: number, whence: number): number {
  return Number(libc.lseek(fd, offset, whence));
}

/** A close-on-exec pipe: its read end, then its write end. */
export function pipe(): [number, number] {
  const ends = new Int32Array(2);
  if (libc.pipe(ends) < 0) throw new Error(`pipe: ${libc.strerror(errno())}`);
  const [reader, writer] = [ends[0] ?? -1, ends[1] ?? -1];
  fcntl(reader, F_SETFD, 1);
  fcntl(writer, F_SETFD, 1);
  return [reader, writer];
}
