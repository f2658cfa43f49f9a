const ESCAPE = /\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b]*(?:\x07|\x1b\\)?|[ -/]*[0-~])?/g;
/** Viewers of logs spell the escape character out. */
const SPELLED_ESCAPE = /\^\[(?=\[[\d;?]*[mKGJAhl])/g;
const CONTROL = /[\x00-\x08\x0b-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ufeff]/g;
const TO_FIRST_COLUMN = /\x1b\[[01]?G/g;
const CURSOR_UP_OR_DOWN = /\x1b\[(\d{0,3})([ABF])/g;
const NOT_PLAIN = /[^\t -~]/;
/** Colours can take far more room than the text they paint. */
const RAW_LIMIT = 8000;

/** The rows left on a terminal that showed this output, still with their colours. */
export function rowsOf(raw: string): string[] {
  const output = raw.includes("^[[") ? raw.replace(SPELLED_ESCAPE, "\x1b") : raw;
  const written = output.split("\n");
  if (!output.includes("\r") && !output.includes("\x1b")) return written;
  const rows: string[] = [];
  for (const row of written) {
    if (row.length < RAW_LIMIT && row.includes("\x1b[")) rows.length -= Math.min(rows.length, rowsRedrawn(row));
    rows.push(lastDrawn(row));
  }
  return rows;
}

/** The row without escapes and control characters. Unless asked for `whole`, only its start. */
export function plain(row: string, whole = false): string {
  const start = whole || row.length <= RAW_LIMIT ? row : row.slice(0, RAW_LIMIT);
  if (!NOT_PLAIN.test(start)) return start;
  const unpainted = start.includes("\x1b") ? start.replace(ESCAPE, "") : start;
  return (unpainted.includes("\b") ? backspaced(unpainted) : unpainted).replace(CONTROL, "");
}

function rowsRedrawn(row: string): number {
  let up = 0;
  CURSOR_UP_OR_DOWN.lastIndex = 0;
  for (let move = CURSOR_UP_OR_DOWN.exec(row); move; move = CURSOR_UP_OR_DOWN.exec(row)) {
    up += Number(move[1] || 1) * (move[2] === "B" ? -1 : 1);
  }
  return Math.max(up, 0);
}

// A terminal would keep the end of a longer, earlier text; dropping it keeps progress bars out of fingerprints.
function lastDrawn(row: string): string {
  const text =
    row.length < RAW_LIMIT && row.includes("G") && row.includes("\x1b[") ? row.replace(TO_FIRST_COLUMN, "\r") : row;
  let end = text.length;
  while (end > 0) {
    const start = text.lastIndexOf("\r", end - 1) + 1;
    const drawn = text.slice(start, end);
    if (start === 0 || (drawn && (!drawn.startsWith("\x1b") || plain(drawn)))) return drawn;
    end = start - 1;
  }
  return "";
}

function backspaced(text: string): string {
  const kept: string[] = [];
  for (const character of text) {
    if (character === "\b") kept.pop();
    else kept.push(character);
  }
  return kept.join("");
}
