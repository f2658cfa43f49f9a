// What a command inherits from this process, besides descriptors: variables, limits and the actions of signals.
import { LINUX, libc, OPAQUE_SIZE } from "./libc.ts";

const RLIMIT_NOFILE = LINUX ? 7 : 8;

export function setVariable(name: string, value: string | undefined): void {
  if (value === undefined) libc.unsetenv(name);
  else libc.setenv(name, value, 1);
}

export function openFilesLimit(): number {
  const limits = new BigUint64Array(2);
  libc.getrlimit(RLIMIT_NOFILE, limits);
  return Number(limits[0]);
}

export function limitOpenFiles(count: number): void {
  const limits = new BigUint64Array(2);
  libc.getrlimit(RLIMIT_NOFILE, limits);
  limits[0] = BigInt(Math.floor(count));
  libc.setrlimit(RLIMIT_NOFILE, limits);
}

/** Gives a signal its default action, and returns the action that it had. */
export function restoreDefault(signal: number): Uint8Array {
  const previous = new Uint8Array(OPAQUE_SIZE);
  libc.sigaction(signal, new Uint8Array(OPAQUE_SIZE), previous);
  return previous;
}

export function ignore(signal: number): void {
  libc.sigaction(signal, new Int32Array(OPAQUE_SIZE / 4).fill(1, 0, 1), null);
}

export function isIgnored(signal: number): boolean {
  const action = new Int32Array(OPAQUE_SIZE / 4);
  libc.sigaction(signal, null, action);
  return action[0] === 1 && action[1] === 0;
}
