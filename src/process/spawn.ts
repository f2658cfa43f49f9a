import type { Pointer } from "bun:ffi";
import { type CWord, rawArguments, vector } from "./arguments.ts";
import { type Command, SIGPIPE } from "./child.ts";
import { restoreDefault } from "./inherited.ts";
import { errno, ffi, LINUX, libc, O_WRONLY, OPAQUE_SIZE, open, RTLD_DEFAULT } from "./libc.ts";
import { readBytes } from "./libc-files.ts";

export const ENOENT = 2;
const ENOEXEC = 8;
const X_OK = 1;
const SIGXFSZ = 25;
export const POSIX_SPAWN_SETPGROUP = 2;
const POSIX_SPAWN_SETSIGDEF = 4;

/** Bun ignores these in its own process; the command must not inherit that. */
const IGNORED_BY_BUN = [SIGPIPE, SIGXFSZ];

export type Spawned = { pid: number } | { errno: number };

/** Pairs of borg's descriptor and the number that it gets in the child. */
export type Wiring = [from: number, to: number][];

/** The arguments of `posix_spawnp`, but for the flags. */
export interface SpawnCall {
  file: Pointer;
  actions: Uint8Array;
  attributes: Uint8Array;
  words: BigUint64Array;
  environment: Pointer;
}

/** Makes the call, in this process or in another. */
export type Launcher = (call: SpawnCall) => Spawned;

export function setSpawnFlags(attributes: Uint8Array, flags: number): void {
  libc.posix_spawnattr_setflags(attributes, POSIX_SPAWN_SETSIGDEF | flags);
}

export function launchWith(flags: number): Launcher {
  return ({ file, actions, attributes, words, environment }) => {
    setSpawnFlags(attributes, flags);
    const pid = new Int32Array(1);
    const failure = libc.posix_spawnp(pid, file, actions, attributes, words, environment);
    return failure ? { errno: failure } : { pid: pid[0] ?? 0 };
  };
}

function spawnCall(file: CWord, words: CWord[], wiring: Wiring, environment: Pointer): SpawnCall {
  const actions = new Uint8Array(OPAQUE_SIZE);
  libc.posix_spawn_file_actions_init(actions);
  for (const [from, to] of wiring) libc.posix_spawn_file_actions_adddup2(actions, from, to);

  const defaults = new Uint8Array(OPAQUE_SIZE);
  // glibc would leave its two private signals, 32 and 33, ignored in the child.
  for (const signal of IGNORED_BY_BUN.concat(LINUX ? [32, 33] : [])) {
    defaults[(signal - 1) >> 3] = (defaults[(signal - 1) >> 3] ?? 0) | (1 << ((signal - 1) & 7));
  }
  const attributes = new Uint8Array(OPAQUE_SIZE);
  libc.posix_spawnattr_init(attributes);
  libc.posix_spawnattr_setsigdefault(attributes, defaults);
  return { file: libc.strdup(file) as Pointer, actions, attributes, words: vector(words), environment };
}

/** The file that the shell chose, while it is still there. */
function fileOf({ file }: Command): string | undefined {
  if (!file || libc.access(file, X_OK) < 0) return undefined;
  return file.includes("/") ? file : `./${file}`;
}

export function programFile(command: Command): string | undefined {
  const word = command.argv[0] ?? "";
  return fileOf(command) ?? (word.includes("/") ? word : Bun.which(word)) ?? undefined;
}

/** Starts the user's command with this process's environment, byte for byte. */
export function spawnCommand(command: Command, wiring: Wiring, launch = launchWith(0)): Spawned {
  const environment = ffi.read.ptr(libc.dlsym(RTLD_DEFAULT, "environ") as Pointer) as Pointer;
  const words = rawArguments(command.argv);
  const spawned = launch(spawnCall(fileOf(command) ?? words[0] ?? "", words, wiring, environment));
  if (!("errno" in spawned) || spawned.errno !== ENOEXEC) return spawned;

  // As in a shell, an executable text file without `#!` is a script.
  const script = programFile(command);
  if (!script || readBytes(script, 0)?.subarray(0, 80).includes(0)) return spawned;
  return launch(spawnCall("/bin/sh", ["/bin/sh", script, ...words.slice(1)], wiring, environment));
}

/** Starts a small shell script of borg's own, with only a PATH. */
export function spawnHelper(script: string, wiring: Wiring, flags = 0): Spawned {
  const environment = vector([`PATH=/usr/bin:/bin:${process.env.PATH ?? ""}`]);
  return launchWith(flags)(spawnCall("/bin/sh", ["/bin/sh", "-c", script], wiring, ffi.ptr(environment)));
}

/** The same for one that has no output, and takes over this descriptor for its input. */
export function spawnIdleHelper(script: string, input: number, flags: number): Spawned {
  const nothing = open("/dev/null", O_WRONLY);
  const spawned = spawnHelper(
    script,
    [
      [input, 0],
      [nothing, 1],
      [nothing, 2],
    ],
    flags,
  );
  libc.close(input);
  libc.close(nothing);
  return spawned;
}

/** Replaces this process. Returns only on failure, with its errno. */
export function exec(command: Command): number {
  const words = rawArguments(command.argv);
  const block = vector(words);
  for (const signal of IGNORED_BY_BUN) restoreDefault(signal);
  libc.execvp(fileOf(command) ?? words[0] ?? "", block);
  return errno();
}
