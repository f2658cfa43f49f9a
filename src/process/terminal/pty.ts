import {
  EAGAIN,
  errno,
  F_SETFD,
  F_SETFL,
  fcntl,
  ioctl,
  isReady,
  LINUX,
  libc,
  O_CLOEXEC,
  O_NOCTTY,
  O_NONBLOCK,
  O_RDWR,
  open,
  POLLIN,
} from "../libc.ts";
import { TIOCPKT, tty } from "./calls.ts";
import { bytesOf, textOf } from "./latin1.ts";
import { Modes } from "./modes.ts";

const EPOLL_CTL_ADD = 1;
const EPOLLOUT_EDGE = 0x80000004;
const TIOCPKT_FLUSHREAD = 1;
const PACKET = 8192;
const BATCH = 64 * 1024;

/** The pseudo-terminal that the command has for its terminal. */
export class Pty {
  /** Readable when modes may have changed. Linux wakes a terminal's writers at each change. */
  readonly changes = LINUX ? tty.epoll_create1(O_CLOEXEC) : -1;
  /** The command has discarded its unread input, as a password prompt does. */
  wasFlushed = false;
  private readonly packet = new Uint8Array(PACKET);
  private isAttached = true;

  private constructor(
    readonly master: number,
    /** The command's end. */
    readonly slave: number,
    /** The same end for borg, which never blocks. */
    readonly own: number,
    readonly path: string,
  ) {
    fcntl(master, F_SETFL, O_NONBLOCK);
    this.watchModesOf(own);
  }

  static open(): Pty | undefined {
    const master = tty.posix_openpt(O_RDWR | O_NOCTTY);
    if (master < 0) return undefined;
    fcntl(master, F_SETFD, 1);
    const path = tty.grantpt(master) === 0 && tty.unlockpt(master) === 0 ? String(tty.ptsname(master)) : "";
    const slave = open(path, O_RDWR);
    const own = open(path, O_RDWR | O_NONBLOCK);
    // Some sandboxes have no packet mode.
    if (slave >= 0 && own >= 0 && ioctl(master, TIOCPKT, Int32Array.of(1)) === 0)
      return new Pty(master, slave, own, path);
    for (const fd of [master, slave, own]) libc.close(fd);
    return undefined;
  }

  watchModesOf(terminal: number): void {
    if (LINUX) tty.epoll_ctl(this.changes, EPOLL_CTL_ADD, terminal, Uint32Array.of(EPOLLOUT_EDGE, 0, 0, 0));
  }

  acknowledgeChanges(): void {
    if (LINUX) tty.epoll_wait(this.changes, this.packet, 2, 0);
  }

  /** What the command has written, or undefined once nobody can write more. A `\r\n` is never split. */
  read(): string | undefined {
    let text = "";
    while (text.length < BATCH || (text.endsWith("\r") && text.length < 2 * BATCH)) {
      const count = libc.read(this.master, this.packet, PACKET);
      if (count <= 0) return text || (count < 0 && errno() === EAGAIN ? "" : undefined);
      this.wasFlushed ||= ((this.packet[0] ?? 0) & TIOCPKT_FLUSHREAD) !== 0;
      if (count > 1) text += textOf(this.packet, 1, count);
    }
    return text;
  }

  /** Types as many of these keys as fit, and returns the rest. */
  type(keys: string): string {
    return keys.slice(Math.max(0, libc.write(this.master, bytesOf(keys), keys.length)));
  }

  get hasUnreadKeys(): boolean {
    return isReady(this.own, POLLIN);
  }

  /** On Linux, an empty read is refused exactly while another process waits in `read`. */
  get hasBlockedReader(): boolean {
    return LINUX && libc.read(this.own, this.packet, 0) < 0 && errno() === EAGAIN;
  }

  /** Leaves the terminal to whatever outlives the command, and its output fit to be copied as it is. */
  detach(): void {
    if (!this.isAttached) return;
    this.isAttached = false;
    Modes.of(this.own)?.withoutOutputProcessing().applyTo(this.own);
    libc.close(this.slave);
    libc.close(this.own);
  }

  endPackets(): void {
    ioctl(this.master, TIOCPKT, Int32Array.of(0));
  }
}
