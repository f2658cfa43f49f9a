/** A decoder for a text that starts with these bytes: UTF-16 after its byte order mark, else UTF-8. It drops a mark. */
export function decoderFor([first, second]: Uint8Array): TextDecoder {
  const utf16 = first === 0xff && second === 0xfe ? "utf-16le" : first === 0xfe && second === 0xff ? "utf-16be" : "";
  return new TextDecoder((utf16 || "utf-8") as "utf-8");
}

export function decodeText(bytes: Uint8Array): string {
  return decoderFor(bytes).decode(bytes);
}
