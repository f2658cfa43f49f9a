import type { Pointer } from "bun:ffi";
import type { Command } from "./child.ts";
import { ffi, LINUX, libc } from "./libc.ts";
import { readBytes } from "./libc-files.ts";

/** tmux names a pane for the first argument of its foreground job. Linux reads that from the process's own memory. */
export function showAs({ argv }: Command): void {
  const variable = LINUX && libc.dlsym(0, "program_invocation_name");
  const length = variable && readBytes("/proc/self/cmdline", Number.POSITIVE_INFINITY)?.length;
  if (!variable || !length) return;
  const words = Buffer.from(ffi.toArrayBuffer(ffi.read.ptr(variable as Pointer) as Pointer, 0, length));
  words.fill(0).write(`${argv[0]} `, 0, length - 1);
}
