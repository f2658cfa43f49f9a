import { withoutBlocking } from "./descriptors.ts";
import { F_GETFL, F_SETFL, F_SETPIPE_SZ, fcntl, LINUX, libc, O_NONBLOCK, O_WRONLY, open, pipe } from "./libc.ts";
import { spawnHelper, type Wiring } from "./spawn.ts";

/** The read end of a pipe that holds these bytes. */
function pipeOf(bytes: Uint8Array): number {
  const [reader, writer] = pipe();
  if (LINUX) fcntl(writer, F_SETPIPE_SZ, bytes.length);
  fcntl(writer, F_SETFL, O_NONBLOCK);
  libc.write(writer, bytes, bytes.length);
  libc.close(writer);
  return reader;
}

/** Has a `cat` write these bytes and then the rest of the source, after borg has gone. */
export function carryOn(source: number, destination: number, unsent: Uint8Array): void {
  fcntl(source, F_SETFL, fcntl(source, F_GETFL) & ~O_NONBLOCK);
  // `cat` gives up on a destination that someone has made non-blocking.
  const own = withoutBlocking(destination);
  if (own !== destination) fcntl(own, F_SETFL, 0);
  const wiring: Wiring = [
    [source, 0],
    [own, 1],
    [open("/dev/null", O_WRONLY), 2],
  ];
  if (unsent.length > 0) wiring.push([pipeOf(unsent), 3]);
  spawnHelper(`trap '' HUP INT QUIT TSTP; cd /; ${unsent.length > 0 ? "cat <&3 && " : ""}exec cat`, wiring);
  if (own !== destination) libc.close(own);
}
