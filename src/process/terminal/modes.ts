import { LINUX } from "../libc.ts";
import { tty } from "./calls.ts";

// Places in `struct termios`: flags are counted in 32-bit words, and special characters in bytes.
const INPUT = 0;
const OUTPUT = LINUX ? 1 : 2;
const LOCAL = LINUX ? 3 : 6;
const VEOF = LINUX ? 21 : 32;
const VTIME = LINUX ? 22 : 49;
const VMIN = LINUX ? 23 : 48;
const VLNEXT = LINUX ? 32 : 46;
const WORDS = 18;

const INLCR_IGNCR_ICRNL = 0x1c0;
const OPOST = 1;
const ONLCR = LINUX ? 4 : 2;
const ISIG = LINUX ? 1 : 0x80;
const ICANON = LINUX ? 2 : 0x100;
const ECHO = 8;
const ECHONL = LINUX ? 0x40 : 0x10;
const ECHOCTL = LINUX ? 0x200 : 0x40;
const IEXTEN = LINUX ? 0x8000 : 0x400;
/** macOS keeps this piece of its own state among the flags. */
const PENDIN = LINUX ? 0 : 0x20000000;

/** A terminal's modes, as `stty` shows them. */
export class Modes {
  private constructor(private readonly words: Uint32Array) {}

  static of(fd: number): Modes | undefined {
    const words = new Uint32Array(WORDS);
    if (tty.tcgetattr(fd, words) < 0) return undefined;
    words[LOCAL] = (words[LOCAL] ?? 0) & ~PENDIN;
    return new Modes(words);
  }

  applyTo(fd: number): void {
    tty.tcsetattr(fd, 0, this.words);
  }

  equals(other: Modes | undefined): boolean {
    for (let at = 0; at < WORDS; at++) if (this.words[at] !== other?.words[at]) return false;
    return true;
  }

  /** Input comes in edited lines, not key by key. */
  get readsLines(): boolean {
    return this.has(LOCAL, ICANON);
  }

  get echoes(): boolean {
    return this.has(LOCAL, ECHO);
  }

  /** `\n` goes out as `\r\n`. */
  get addsReturns(): boolean {
    return this.has(OUTPUT, OPOST | ONLCR);
  }

  get endOfFile(): string {
    return this.character(VEOF);
  }

  /** The keys that make a terminal in these modes deliver exactly this line, and what it echoes for them. */
  typing(line: string): { keys: string; echo: string } {
    const literal = this.has(LOCAL, IEXTEN) ? this.character(VLNEXT) : "";
    const control = /[\x00-\x08\x0b-\x1f\x7f]/g;
    const caret = (key: string): string => `${literal ? "^\b" : ""}^${String.fromCharCode(key.charCodeAt(0) ^ 64)}`;
    const isWhole = line.endsWith("\n");
    const shown = this.has(LOCAL, ECHOCTL) ? line.replace(control, caret) : line;
    return {
      keys: line.replace(control, (key) => literal + key) + (isWhole ? "" : this.endOfFile),
      echo: this.echoes ? shown : isWhole && this.has(LOCAL, ECHONL) ? "\n" : "",
    };
  }

  /** Every key is passed on as it is, unechoed, except perhaps those that send signals. */
  passingKeys(sendsSignals: boolean): Modes {
    const local = ICANON | ECHO | ECHONL | IEXTEN | (sendsSignals ? 0 : ISIG);
    const modes = this.without(INPUT, INLCR_IGNCR_ICRNL).without(LOCAL, local);
    const bytes = new Uint8Array(modes.words.buffer);
    bytes[VMIN] = 1;
    bytes[VTIME] = 0;
    return modes;
  }

  withoutEcho(): Modes {
    return this.without(LOCAL, ECHO | ECHONL);
  }

  withoutOutputProcessing(): Modes {
    return this.without(OUTPUT, OPOST);
  }

  private has(word: number, flags: number): boolean {
    return ((this.words[word] ?? 0) & flags) === flags;
  }

  private without(word: number, flags: number): Modes {
    return new Modes(this.words.with(word, (this.words[word] ?? 0) & ~flags));
  }

  private character(place: number): string {
    return String.fromCharCode(new Uint8Array(this.words.buffer)[place] ?? 0);
  }
}
