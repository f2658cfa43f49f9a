import type { Pointer } from "bun:ffi";
import { baseName } from "../support/base-name.ts";
import { keepRawArguments } from "./arguments.ts";
import type { Command } from "./child.ts";
import { ffi, LINUX, libc, O_NONBLOCK, open, RTLD_DEFAULT } from "./libc.ts";
import { programFile } from "./spawn.ts";

const BATCH = 4096;
const SHEBANG = /^#!\s*(?:\S*\/env\s+(?:-\S+\s+|\S+=\S*\s+)*)?(\S+)/;

/** The first word that `ps` shows for a command. For a script, that is its interpreter. */
function shownName(command: Command, head: Uint8Array): string {
  const fd = open(programFile(command) ?? "", O_NONBLOCK);
  const length = libc.read(fd, head, 128);
  libc.close(fd);
  // A compiled program starts with a byte that is no text.
  if (length <= 0 || (head[0] ?? 0) >= 0x7f) return command.argv[0] ?? "";
  return SHEBANG.exec(String(new ffi.CString(ffi.ptr(head), 0, length)))?.[1] ?? "sh";
}

/** Where this process's arguments lie, and how long they are. */
function ownArguments(batch: Uint8Array): [start: Pointer, length: number] | undefined {
  const variable = libc.dlsym(RTLD_DEFAULT, LINUX ? "program_invocation_name" : "NXArgv") as Pointer | null;
  if (!variable) return undefined;
  if (LINUX) {
    const fd = open("/proc/self/cmdline");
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
  const scratch = new Uint8Array(BATCH);
  const own = ownArguments(scratch);
  if (!own?.[1]) return;
  const name = shownName(command, scratch);
  // It fills the rest with zeros.
  libc.strncpy(own[0], `${baseName(name)} `, own[1] - 1);
}
