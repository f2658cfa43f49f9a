import type { PlainFiles } from "./child.ts";
import {
  EAGAIN,
  EINTR,
  errno,
  libc,
  O_APPEND,
  O_NONBLOCK,
  O_WRONLY,
  open,
  POLLOUT,
  SEEK_CUR,
  SEEK_END,
  SEEK_SET,
  seek,
} from "./libc.ts";

const CHUNK = 16 * 1024;

function readFrom(fd: number, limit: number): Buffer {
  const chunks: Buffer[] = [];
  for (let total = 0; total <= limit; ) {
    const chunk = Buffer.allocUnsafe(CHUNK);
    const count = libc.read(fd, chunk, CHUNK);
    if (count <= 0) break;
    chunks.push(chunk.subarray(0, count));
    total += count;
  }
  return Buffer.concat(chunks);
}

/** A file's bytes, stopping just past `limit`. */
export function readBytes(path: string, limit: number): Buffer | undefined {
  const fd = open(path, O_NONBLOCK);
  if (fd < 0) return undefined;
  const bytes = readFrom(fd, limit);
  libc.close(fd);
  return bytes;
}

/** A link to /dev/stdin must not eat the command's input. Pipes, terminals and devices have no size. */
function readRegular(path: string, limit: number): Buffer | undefined {
  // Without O_NONBLOCK, opening a named pipe would hang the run.
  const fd = open(path, O_NONBLOCK);
  if (fd < 0) return undefined;
  const position = seek(fd, 0, SEEK_CUR);
  const regular = !libc.isatty(fd) && seek(fd, 0, SEEK_END) > 0 && seek(fd, 0, SEEK_SET) === 0;
  const bytes = regular ? readFrom(fd, limit) : undefined;
  // On macOS, /dev/stdin shares its position with stdin.
  seek(fd, position, SEEK_SET);
  libc.close(fd);
  return bytes;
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
  // Merely calling `readRegular` starts `Buffer`.
  read: (path, limit) => (libc.access(path, 0) === 0 ? readRegular(path, limit) : undefined),
  append(path, text, limit) {
    const fd = open(path, O_WRONLY | O_APPEND);
    if (fd < 0) return false;
    const written = seek(fd, 0, SEEK_END) <= limit && libc.write(fd, text, text.length) === text.length;
    libc.close(fd);
    return written;
  },
};
