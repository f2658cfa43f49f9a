/** In characters. A longer line is skipped without being held in memory. */
export const LINE_LIMIT = 16 * 1024 * 1024;

function decoderFor([first, second]: Uint8Array): TextDecoder {
  const utf16 = first === 0xff && second === 0xfe ? "utf-16le" : first === 0xfe && second === 0xff ? "utf-16be" : "";
  return new TextDecoder((utf16 || "utf-8") as "utf-8");
}

/** Each line of a text that comes in pieces, or null for one that is too long. */
export function* linesIn(chunks: Iterable<Uint8Array>, limit: number): Generator<string | null> {
  let decoder: TextDecoder | undefined;
  let line: string | null = "";
  const extended = (more: string): string | null =>
    line === null || line.length + more.length > limit ? null : line + more;
  for (const chunk of chunks) {
    decoder ??= decoderFor(chunk);
    const text = decoder.decode(chunk, { stream: true });
    let start = 0;
    for (let end = text.indexOf("\n"); end >= 0; end = text.indexOf("\n", start)) {
      yield extended(text.slice(start, end));
      line = "";
      start = end + 1;
    }
    line = extended(text.slice(start));
  }
  yield extended(decoder?.decode() ?? "");
}

function objectIn(text: string): Record<string, unknown> | undefined {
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
