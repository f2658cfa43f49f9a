import { carryOn } from "./carry-on.ts";
import type { Sink } from "./child.ts";
import { release, withoutBlocking } from "./descriptors.ts";
import {
  EAGAIN,
  EINTR,
  errno,
  F_GETFL,
  F_SETFL,
  F_SETPIPE_SZ,
  fcntl,
  LINUX,
  libc,
  O_NONBLOCK,
  POLLOUT,
} from "./libc.ts";
import { writeAll } from "./libc-files.ts";
import { bytesOf } from "./terminal/latin1.ts";
import { isNested } from "./terminal/nested.ts";
import type { Terminal } from "./terminal/terminal.ts";

const BUFFER_SIZE = 256 * 1024;
/** The most that Linux gives any user. It holds all that can be on its way. */
const LARGEST_PIPE = 1024 * 1024;
const DEFAULT_PIPE_SIZE = 64 * 1024;
/** More than a pipe can hold, so whatever comes after it was written by a background child. */
const DRAIN_LIMIT = 2 * 1024 * 1024;
const PIPE_BUF = LINUX ? 4096 : 512;
/** Faster output than this is data rather than a log, and small writes would slow it down. */
const BULK_PER_SECOND = 16 * 1024 * 1024;
const NEWLINE = 10;

function wouldBlock(): boolean {
  return errno() === EAGAIN || errno() === EINTR;
}

/** Carries one stream from the command to its real destination, and shows it to a sink. */
export class Channel {
  open = true;
  private readonly buffer = new Uint8Array(BUFFER_SIZE);
  private sent = 0;
  private filled = 0;
  private drained = 0;
  private widened = false;
  private outlet: number | undefined;
  private second = 0;
  private pieces = 0;

  constructor(
    readonly source: number,
    readonly destination: number,
    private readonly sink: Sink,
    readonly tellsOfHangUp: boolean,
    readonly terminal?: Terminal,
  ) {
    fcntl(source, F_SETFL, fcntl(source, F_GETFL) | O_NONBLOCK);
  }

  get pending(): boolean {
    return this.sent < this.filled;
  }

  /** Reads what is there, and returns how much that was. */
  receive(): number {
    const count = this.terminal ? this.readTerminal(this.terminal) : this.readPipe();
    if (count === undefined) this.close();
    if (!count) return 0;
    this.sent = 0;
    this.filled = count;
    return count;
  }

  /** Writes lines of borg's own to a terminal. False if they have to wait. */
  interject(lines: string): boolean {
    if (this.pending || !this.terminal?.screen.isFree) return false;
    // The outer borg reads the same output, and is about to say the same.
    if (isNested()) return true;
    return writeAll(this.destination, Buffer.from(lines.replaceAll("\n", this.terminal.newline)));
  }

  /** Writes once. Call it when the destination has room. */
  send(): void {
    this.outlet ??= withoutBlocking(this.destination);
    const rest = this.sent === 0 ? this.buffer : this.buffer.subarray(this.sent);
    const count = libc.write(this.outlet, rest, this.nextLength());
    if (count >= 0) this.sent += count;
    else if (!wouldBlock()) this.close();
  }

  /** Passes on all that the command has written so far. False if the reader needs more time than this. */
  drain(patienceMs: number): boolean {
    const deadline = performance.now() + patienceMs;
    while (this.open) {
      if (this.pending) {
        const left = Math.ceil(deadline - performance.now());
        if (left <= 0) return false;
        if (libc.poll(Int32Array.of(this.destination, POLLOUT), 1, left) > 0) this.send();
      } else {
        const count = this.drained < DRAIN_LIMIT ? this.receive() : 0;
        if (count === 0) break;
        this.drained += count;
      }
    }
    this.drained = 0;
    return true;
  }

  /** Enlarges a pipe whose reader is behind, so that borg can end with the command and no byte comes late. */
  makeRoom(): void {
    if (this.outlet !== undefined && this.outlet !== this.destination) fcntl(this.outlet, F_SETPIPE_SZ, LARGEST_PIPE);
  }

  /** After this, the command's writes fail, as they would on the destination itself. */
  close(): void {
    if (!this.open) return;
    this.open = false;
    this.sent = this.filled;
    libc.close(this.source);
    this.terminal?.detach();
    if (this.outlet !== undefined && this.outlet !== this.destination) libc.close(this.outlet);
    // A reader waiting for the end of stdout gets it now. Stderr stays, for the hint.
    if (this.destination === 1 && !this.terminal) release(1);
  }

  /** A background child still holds the other end, or the reader is behind: `cat` goes on after borg has gone. */
  handOver(): void {
    if (!this.open) return;
    this.terminal?.pty.endPackets();
    carryOn(this.source, this.destination, this.buffer.subarray(this.sent, this.filled));
    this.close();
  }

  /** How many bytes have come into the buffer. Undefined at the end. */
  private readPipe(): number | undefined {
    const count = libc.read(this.source, this.buffer, BUFFER_SIZE);
    if (count === DEFAULT_PIPE_SIZE) this.widen();
    if (count > 0) this.sink.push(this.buffer.subarray(0, count));
    return count > 0 ? count : count < 0 && wouldBlock() ? 0 : undefined;
  }

  private readTerminal(terminal: Terminal): number | undefined {
    const output = terminal.read();
    if (!output) return output?.length;
    const bytes = bytesOf(output);
    const observed = terminal.observed(output);
    this.buffer.set(bytes);
    terminal.screen.push(bytes);
    if (observed) this.sink.push(observed.length === output.length ? bytes : bytesOf(observed));
    return bytes.length;
  }

  /** Others may write to the same pipe, and only a write of up to PIPE_BUF is safe from being torn by theirs. */
  private nextLength(): number {
    const length = this.filled - this.sent;
    const mayBePipe = LINUX ? this.outlet !== this.destination : !this.terminal;
    if (length <= PIPE_BUF || !mayBePipe) return length;
    const second = Math.floor(performance.now() / 1000);
    if (second !== this.second) this.pieces = 0;
    this.second = second;
    if (++this.pieces * PIPE_BUF > BULK_PER_SECOND) return length;
    return this.buffer.subarray(this.sent, this.sent + PIPE_BUF).lastIndexOf(NEWLINE) + 1 || PIPE_BUF;
  }

  /** A full pipe means bulk output, which a larger one moves with fewer wake-ups. */
  private widen(): void {
    if (this.widened || !LINUX) return;
    this.widened = true;
    fcntl(this.source, F_SETPIPE_SZ, BUFFER_SIZE);
  }
}
