import { Channel } from "./channel.ts";
import type { Sink, Sinks } from "./child.ts";
import { CONTROLLING, type Destination, destinationOf, hasNoReader } from "./descriptors.ts";
import {
  F_GETFL,
  fcntl,
  libc,
  O_APPEND,
  O_NONBLOCK,
  O_WRONLY,
  open,
  pipe,
  SEEK_CUR,
  SEEK_END,
  SEEK_SET,
  seek,
} from "./libc.ts";
import type { Wiring } from "./spawn.ts";
import { Terminal } from "./terminal/terminal.ts";

const O_ACCMODE = 3;
const READ_BACK_CHUNK = 256 * 1024;
/** Of a larger file, only this much of the start and of the end is read. */
const READ_BACK_LIMIT = 128 * 1024 * 1024;

/** How the command's stdout and stderr are connected. */
export interface Outputs {
  wiring: Wiring;
  /** The descriptors that `wiring` gives away, each once. */
  childEnds: number[];
  channels: Channel[];
  terminal?: Terminal;
  /** Each copies to its sink what the command wrote straight into a file. */
  readBacks: (() => void)[];
}

function readBack(file: number, start: number, sink: Sink): void {
  const end = seek(file, 0, SEEK_END);
  const chunk = Buffer.allocUnsafeSlow(READ_BACK_CHUNK);
  const first = start > end ? 0 : start;
  for (let at = first; at < end; ) {
    if (at - first >= READ_BACK_LIMIT) at = Math.max(at, end - READ_BACK_LIMIT);
    seek(file, at, SEEK_SET);
    const count = libc.read(file, chunk, Math.min(chunk.length, end - at));
    if (count <= 0) break;
    sink.push(chunk.subarray(0, count));
    at += count;
  }
  libc.close(file);
}

function hasControllingTerminal(): boolean {
  const terminal = open(CONTROLLING, O_NONBLOCK);
  libc.close(terminal);
  return terminal >= 0;
}

/** A command can have one terminal of borg's. Any other stays its own, unobserved. */
function connectTerminal(outputs: Outputs, { identity, tellsOfHangUp }: Destination, fds: number[], sink: Sink): void {
  const fd = fds[fds.length - 1] ?? 2;
  const isTheOne = !outputs.terminal && (identity === CONTROLLING || !hasControllingTerminal());
  const terminal = isTheOne ? Terminal.open(fd) : undefined;
  if (!terminal) return;
  outputs.terminal = terminal;
  outputs.channels.unshift(new Channel(terminal.pty.master, fd, sink, tellsOfHangUp, terminal));
  for (const to of fds) outputs.wiring.push([terminal.pty.slave, to]);
}

function connect(outputs: Outputs, destination: Destination, fds: number[], sink: Sink): void {
  const { kind, identity, tellsOfHangUp } = destination;
  const fd = fds[fds.length - 1] ?? 2;
  // Only a device, or a pipe that nobody reads, can answer a write as it would.
  if (kind === "device" || (identity.startsWith("pipe:") && hasNoReader(fd))) return;

  // A file stays the command's own, to seek in or to fill the disk with, and is read afterwards.
  const file = kind === "file" ? open(`/proc/self/fd/${fd}`) : -1;
  if (file >= 0) {
    const start = fcntl(fd, F_GETFL) & O_APPEND ? seek(file, 0, SEEK_END) : seek(fd, 0, SEEK_CUR);
    outputs.readBacks.push(() => readBack(file, start, sink));
    return;
  }

  if (kind === "terminal") {
    connectTerminal(outputs, destination, fds, sink);
    return;
  }
  const [source, childEnd] = pipe();
  outputs.channels.push(new Channel(source, fd, sink, tellsOfHangUp));
  outputs.childEnds.push(childEnd);
  for (const to of fds) outputs.wiring.push([childEnd, to]);
}

/** Other descriptors that lead where the output does go the same way, as stdin on a terminal and `3>&1` do. */
async function connectCopies(outputs: Outputs, fds: number[], streams: [Destination, Destination]): Promise<void> {
  for (const fd of fds) {
    const isTerminal = libc.isatty(fd) === 1;
    if (!isTerminal && (fd === 0 || (fcntl(fd, F_GETFL) & O_ACCMODE) !== O_WRONLY)) continue;
    const { identity } = await destinationOf(fd);
    const stream = streams.findIndex((each) => each.identity === identity) + 1;
    const end = outputs.wiring.find(([, to]) => to === stream)?.[0];
    if (stream && end !== undefined && (isTerminal || identity.startsWith("pipe:"))) outputs.wiring.push([end, fd]);
  }
}

export async function connectOutputs(sinks: Sinks, inherited: number[]): Promise<Outputs> {
  const outputs: Outputs = { wiring: [], childEnds: [], channels: [], readBacks: [] };
  const stdout = await destinationOf(1);
  const stderr = await destinationOf(2);
  if (stdout.identity === stderr.identity) {
    // One channel keeps the order of the two streams.
    connect(outputs, stderr, [1, 2], sinks.stderr);
  } else {
    connect(outputs, stdout, [1], sinks.stdout);
    connect(outputs, stderr, [2], sinks.stderr);
  }
  if (outputs.terminal || inherited.length > 0) await connectCopies(outputs, [0, ...inherited], [stdout, stderr]);
  return outputs;
}
