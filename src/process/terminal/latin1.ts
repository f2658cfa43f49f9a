// A terminal's bytes are handled as Latin-1 text, one character for each. `Buffer` starts as soon as a function that
// names it is called, so it is named only here: a command that prints nothing does without.

export function textOf(bytes: Uint8Array, start: number, end: number): string {
  return Buffer.from(bytes.buffer).toString("latin1", start, end);
}

export function bytesOf(text: string): Uint8Array {
  return Buffer.from(text, "latin1");
}
