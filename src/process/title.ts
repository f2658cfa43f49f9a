import type { Pointer } from "bun:ffi";
import type { Command } from "./child.ts";
import { ffi, LINUX, libc, O_NONBLOCK, open, RTLD_DEFAULT } from "./libc.ts";
import { keepRawArguments, programFile } from "./spawn.ts";

const BATCH = 16 * 1024;
const SHEBANG = /^#!\s*(?:\S*\/env\s+(?:-\S+\s+|\S+=\S*\s+)*)?(\S+)/;

/** The first word that `ps` shows for a command. For a script, that is its interpreter. */
function shownName(command: Command): string {
  const fd = open(programFile(command) ?? "", O_NONBLOCK);
  const head = new Uint8Array(128);
  const length = fd < 0 ? 0 : libc.read(fd, head, head.length - 1);
  libc.close(fd);
  const text = String(new ffi.CString(ffi.ptr(head)));
  // Only a compiled program has a zero byte.
  const isScript = length > 0 && !head.subarray(0, length).includes(0);
  return text.startsWith("#!") || isScript ? (SHEBANG.exec(text)?.[1] ?? "sh") : (command.argv[0] ?? "");
}

/** Where this process's arguments lie, and how long they are. */
function ownArguments(): [start: Pointer, length: number] | undefined {
  const variable = libc.dlsym(RTLD_DEFAULT, LINUX ? "program_invocation_name" : "NXArgv") as Pointer | null;
  if (!variable) return undefined;
  if (LINUX) {
    const fd = open("/proc/self/cmdline");
    const batch = new Uint8Array(BATCH);
    let length = 0;
    for (let count = BATCH; count === BATCH; length += Math.max(0, count)) count = libc.read(fd, batch, BATCH);
    libc.close(fd);
    return [ffi.read.ptr(variable) as Pointer, length];
  }
  const argv = ffi.read.ptr(variable) as Pointer;
  let last = 0;
  while (ffi.read.ptr(argv, last + 8)) last += 8;
  const start = ffi.read.ptr(argv) as Pointer;
  let end = ffi.read.ptr(argv, last) as Pointer;
  while (ffi.read.u8(end)) end++;
  return [start, end + 1 - start];
}

/**
 * Leaves of borg's arguments only the program's name, so that tmux names a pane as it would bare, and a script that
 * looks for itself finds itself once. The space after the name keeps `pidof` from listing borg.
 */
export function showAs(command: Command): void {
  keepRawArguments(command.argv);
  const [start, length = 0] = ownArguments() ?? [];
  if (!start || length === 0) return;
  const name = shownName(command);
  new Uint8Array(ffi.toArrayBuffer(start, 0, length)).fill(0);
  libc.strncpy(start, `${name.slice(name.lastIndexOf("/") + 1)} `, length - 1);
}
