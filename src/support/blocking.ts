import { readSync, writeSync } from "node:fs";
import { errorCode } from "./files.ts";

export function sleep(ms: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
}

/** Another process may have made a descriptor that it shares with borg non-blocking. */
function whenReady(transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (fault) {
      if (errorCode(fault) !== "EAGAIN") throw fault;
      sleep(1);
    }
  }
}

export function readSome(fd: number, chunk: Uint8Array): number {
  return whenReady(() => readSync(fd, chunk));
}

export function writeWhole(fd: number, bytes: Uint8Array): void {
  for (let done = 0; done < bytes.length; ) done += whenReady(() => writeSync(fd, bytes, done));
}
