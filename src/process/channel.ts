import type { Sink } from "./child.ts";
import { release } from "./descriptors.ts";
import { EAGAIN, EINTR, errno, F_GETFL, F_SETFL, fcntl, LINUX, libc, O_NONBLOCK, O_WRONLY, open } from "./libc.ts";
import { writeAll } from "./libc-files.ts";
import { spawnHelper } from "./spawn.ts";
import type { StandIn } from "./terminal.ts";

const BUFFER_SIZE = 256 * 1024;
const F_SETPIPE_SZ = 1031;
const DEFAULT_PIPE_SIZE = 64 * 1024;
/** More than a pipe can hold, so whatever comes after it was written by a background child. */
const DRAIN_LIMIT = 2 * 1024 * 1024;

function wouldBlock(): boolean {
  return errno() === EAGAIN || errno() === EINTR;
}

/** Carries one stream from the command to its real destination, and shows it to a sink. */
export class Channel {
  open = true;
  private readonly buffer = new Uint8Array(BUFFER_SIZE);
  private sent = 0;
  private filled = 0;
  private widened = false;

  constructor(
    readonly source: number,
    readonly destination: number,
    private readonly sink: Sink,
    readonly terminal?: StandIn,
  ) {
    fcntl(source, F_SETFL, fcntl(source, F_GETFL) | O_NONBLOCK);
  }

  get pending(): boolean {
    return this.sent < this.filled;
  }

  /** Reads what is there, and returns how much that was. */
  receive(): number {
    const count = libc.read(this.source, this.buffer, BUFFER_SIZE);
    const finished = count === 0 || (count < 0 && !wouldBlock());
    this.terminal?.mirrorModes();
    if (finished) this.close();
    if (count <= 0) return 0;
    this.sent = 0;
    this.filled = count;
    if (count === DEFAULT_PIPE_SIZE) this.widen();
    this.sink.push(this.buffer.subarray(0, count));
    return count;
  }

  send(): void {
    const rest = this.sent === 0 ? this.buffer : this.buffer.subarray(this.sent);
    const count = libc.write(this.destination, rest, this.filled - this.sent);
    if (count >= 0) this.sent += count;
    else if (!wouldBlock()) this.close();
  }

  /** Passes on all that the command has written so far. */
  drain(): void {
    for (let total = 0; this.open; ) {
      if (!writeAll(this.destination, this.buffer.subarray(this.sent, this.filled))) this.close();
      this.sent = this.filled;
      const count = this.open && total < DRAIN_LIMIT ? this.receive() : 0;
      if (count === 0) return;
      total += count;
    }
  }

  /** After this, the command's writes fail, as they would on the destination itself. */
  close(): void {
    if (!this.open) return;
    this.open = false;
    this.sent = this.filled;
    libc.close(this.source);
    // A reader waiting for the end of stdout gets it now. Stderr stays, for the hint.
    if (this.destination === 1 && !this.terminal) release(1);
  }

  /** A background child still holds the other end: `cat` carries its output after borg has gone. */
  handOver(): void {
    if (!this.open) return;
    fcntl(this.source, F_SETFL, fcntl(this.source, F_GETFL) & ~O_NONBLOCK);
    spawnHelper("trap '' HUP INT QUIT TSTP; cd /; exec cat", [
      [this.source, 0],
      [this.destination, 1],
      [open("/dev/null", O_WRONLY), 2],
    ]);
    this.close();
  }

  /** A full pipe means bulk output, which a larger one moves with fewer wake-ups. */
  private widen(): void {
    if (this.widened || !LINUX) return;
    this.widened = true;
    fcntl(this.source, F_SETPIPE_SZ, BUFFER_SIZE);
  }
}
