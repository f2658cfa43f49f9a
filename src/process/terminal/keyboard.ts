import { LINUX, libc } from "../libc.ts";
import type { Mirror } from "./mirror.ts";
import type { Pty } from "./pty.ts";
import { type RealTerminal, readAllKeys, readKeys } from "./real-terminal.ts";

/** How long a line lies unread before it is offered to a command that shows no sign of waiting. macOS has no signs. */
const UNASKED_MS = LINUX ? 300 : 0;
const ECHO_MS = 500;

/**
 * Moves input from the real terminal to the command's, but only what the command asks for. The rest stays where
 * it is: it was typed ahead for the shell, or is meant for another program of the pipeline.
 */
export class Keyboard {
  /** Since when input has been waiting, or 0. */
  waitingSince = 0;
  private searchedAt = 0;
  private untyped = "";
  private echo = "";
  private echoUntil = 0;

  constructor(
    private readonly real: RealTerminal,
    private readonly pty: Pty,
    private readonly mirror: Mirror,
    /** The command is in no pipeline. */
    private readonly isAlone: boolean,
  ) {}

  async tend(command: number): Promise<void> {
    if (this.untyped) this.untyped = this.pty.type(this.untyped);
    if (!this.untyped && !(this.real.isOurs && this.real.hasInput)) {
      this.waitingSince = 0;
      return;
    }
    this.waitingSince ||= performance.now();
    if (!this.untyped && (await this.isWanted(command))) this.pass();
  }

  /** The real terminal has echoed a line as it was typed, so the second echo is taken out of the output. */
  withoutEcho(output: string): string {
    if (!this.echo || !output) return output;
    const { echo } = this;
    const at = output.indexOf(echo);
    if (at >= 0 || performance.now() > this.echoUntil) this.echo = "";
    if (at >= 0) return output.slice(0, at) + output.slice(at + echo.length);
    // The echo of a long line comes in pieces.
    if (!this.echo.startsWith(output)) return output;
    this.echo = echo.slice(output.length);
    return "";
  }

  /** What the command was given and has not read. */
  takeUnread(): string {
    const unread = (this.pty.hasUnreadKeys ? readAllKeys(this.pty.own) : "") + this.untyped;
    this.untyped = "";
    return unread;
  }

  private async isWanted(command: number): Promise<boolean> {
    const { mirror, pty, real } = this;
    if (mirror.passesKeys) return true;
    if (pty.hasUnreadKeys) return false;
    if (pty.hasBlockedReader) return true;
    if (!mirror.modes.readsLines && mirror.wasSet && !mirror.isBorrowed) return true;

    const now = performance.now();
    const waited = now - this.waitingSince;
    if (LINUX && now - this.searchedAt >= Math.min(waited / 2, 1000)) {
      this.searchedAt = now;
      if ((await import("./pollers.ts")).isPolled(pty.path, command)) return true;
    }
    // Some programs only glance at their input now and then. Offer what can be taken back, or is no loss: a bare Enter.
    if (waited < UNASKED_MS || mirror.isBorrowed) return false;
    if (!this.isAlone) return !LINUX && (!mirror.modes.echoes || libc.isatty(0) === 1);
    return real.takesKeysBack || real.unreadBytes === 1;
  }

  private pass(): void {
    const { modes, passesKeys } = this.mirror;
    const input = readKeys(this.real.keyboard);
    if (input === undefined) return;
    const { keys, echo } = modes.readsLines && !passesKeys ? modes.typing(input) : { keys: input, echo: "" };
    this.echo = (performance.now() < this.echoUntil ? this.echo : "") + echo;
    this.echoUntil = performance.now() + ECHO_MS;
    this.untyped = this.pty.type(keys);
    this.waitingSince = this.untyped ? performance.now() : 0;
  }
}
