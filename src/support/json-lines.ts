import { decoderFor } from "./decode.ts";

/** In characters. A longer line is skipped without being held in memory. */
export const LINE_LIMIT = 16 * 1024 * 1024;

/** Cuts a text that comes in pieces into lines. One that is too long comes out as null. */
export class LineSplitter {
  private decoder: TextDecoder | undefined;
  private line: string | null = "";

  constructor(private readonly limit: number) {}

  /** The lines that this piece completes. */
  *push(chunk: Uint8Array): Generator<string | null> {
    this.decoder ??= decoderFor(chunk);
    const text = this.decoder.decode(chunk, { stream: true });
    let start = 0;
    for (let end = text.indexOf("\n"); end >= 0; end = text.indexOf("\n", start)) {
      yield this.extended(text.slice(start, end));
      this.line = "";
      start = end + 1;
    }
    this.line = this.extended(text.slice(start));
  }

  last(): string | null {
    return this.extended(this.decoder?.decode() ?? "");
  }

  private extended(more: string): string | null {
    return this.line === null || this.line.length + more.length > this.limit ? null : this.line + more;
  }
}

function* linesIn(chunks: Iterable<Uint8Array>, limit: number): Generator<string | null> {
  const splitter = new LineSplitter(limit);
  for (const chunk of chunks) yield* splitter.push(chunk);
  yield splitter.last();
}

export function objectIn(text: string): Record<string, unknown> | undefined {
  // Throwing is slow, and a file that is not JSON at all would throw on every line.
  if (!text.startsWith("{") || !text.endsWith("}")) return undefined;
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** The object on each line that is not blank, or undefined for a line that holds none. */
export function* objectsIn(
  chunks: Iterable<Uint8Array>,
  limit = LINE_LIMIT,
): Generator<{ line: number; value: Record<string, unknown> | undefined }> {
  let line = 0;
  for (const raw of linesIn(chunks, limit)) {
    line++;
    // This also removes a carriage return, and the byte order mark of a file that was appended.
    const text = raw?.trim();
    if (text !== "") yield { line, value: text === undefined ? undefined : objectIn(text) };
  }
}
