import type { PlainFiles } from "./child.ts";
import { EAGAIN, EINTR, errno, libc, O_APPEND, O_NONBLOCK, O_WRONLY, open, POLLOUT, SEEK_END, seek } from "./libc.ts";

const CHUNK = 16 * 1024;

/** A file's bytes, stopping just past `limit`. */
export function readBytes(path: string, limit: number): Buffer | undefined {
  // Without O_NONBLOCK, a named pipe in a settings file's place would hang the run.
  const fd = open(path, O_NONBLOCK);
  if (fd < 0) return undefined;
  const chunks: Buffer[] = [];
  for (let total = 0; total <= limit; ) {
    const chunk = Buffer.allocUnsafe(CHUNK);
    const count = libc.read(fd, chunk, CHUNK);
    if (count <= 0) break;
    chunks.push(chunk.subarray(0, count));
    total += count;
  }
  libc.close(fd);
  return Buffer.concat(chunks);
}

/** Writes everything, waiting out a full non-blocking descriptor. False if it cannot. */
export function writeAll(fd: number, bytes: Uint8Array): boolean {
  for (let done = 0; done < bytes.length; ) {
    const count = libc.write(fd, bytes.subarray(done), bytes.length - done);
    if (count >= 0) done += count;
    else if (errno() === EAGAIN) libc.poll(Int32Array.of(fd, POLLOUT), 1, -1);
    else if (errno() !== EINTR) return false;
  }
  return true;
}

export const libcFiles: PlainFiles = {
  exists: (path) => libc.access(path, 0) === 0,
  // Merely calling `readBytes` starts `Buffer`.
  read: (path, limit) => (libc.access(path, 0) === 0 ? readBytes(path, limit) : undefined),
  append(path, text, limit) {
    const fd = open(path, O_WRONLY | O_APPEND);
    if (fd < 0) return false;
    const written = seek(fd, 0, SEEK_END) <= limit && libc.write(fd, text, text.length) === text.length;
    libc.close(fd);
    return written;
  },
};
