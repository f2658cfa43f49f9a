const ESCAPE = 0x1b;
const TAIL = 256;
/** A program that draws over its own lines is left alone for this long. */
const REDRAW_MS = 2000;

export const ALTERNATE = /\x1b\[\?(?:\d+;)*(?:1049|1047|47)(?:;\d+)*([hl])|\x1bc/g;
/** The cursor goes up, or to a place other than the corner where a cleared screen starts. */
const REDRAW = /\x1b\[\d*[AF]|\x1b\[(?!1;1H)\d+;\d+H/;
/** Colours, modes, erasing and titles, which leave the cursor where it is. */
const STATIONARY = /\x1b(?:\[[?>\d;]*[mhlKJq]|\][^\x07\x1b]*(?:\x07|\x1b\\)|[(][A-Z0-9]|[=>])/g;
/** A line that is erased, as a spinner's is, counts as none. */
const ERASED = /[^\n]*(?:(?:\r|\x1b\[[01]?G)\x1b\[[02]?K|\x1b\[2K(?:\r|\x1b\[[01]?G))/g;

/** Follows what a command writes to a terminal, to tell when a line of borg's would disturb nothing. */
export class Screen {
  private tail = "";
  private alternate = false;
  private redrawnAt = -REDRAW_MS;

  push(bytes: Uint8Array): void {
    const chunk = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
    // A sequence may have begun in the chunk before.
    const open = /\x1b[^A-Za-z]*$/.exec(this.tail)?.[0] ?? "";
    if (open || chunk.includes(ESCAPE)) {
      const text = open + chunk.toString("latin1");
      for (const [, state] of text.matchAll(ALTERNATE)) this.alternate = state === "h";
      if (REDRAW.test(text)) this.redrawnAt = performance.now();
    }
    this.tail = (this.tail + chunk.toString("latin1", Math.max(0, chunk.length - TAIL))).slice(-TAIL);
  }

  /** The cursor is at the start of an empty line of the main screen, and nothing is being redrawn. */
  get isFree(): boolean {
    if (this.alternate || performance.now() - this.redrawnAt < REDRAW_MS) return false;
    return /(?:^|\n)\r*$/.test(this.tail.replace(ERASED, "").replace(STATIONARY, ""));
  }
}
