/** A name that is not UTF-8 is written as git prints it, with its high bytes in octal: `caf\351.txt`. */
const ESCAPED_BYTE = /\\([23][0-7]{2})/g;

/** From one character for each byte. */
export function nameOfBytes(bytes: string): string {
  const name = Buffer.from(bytes, "latin1").toString();
  return name.includes("\ufffd")
    ? bytes.replace(/[\x80-\xff]/g, (byte) => `\\${byte.charCodeAt(0).toString(8)}`)
    : name;
}

export function isEscaped(path: string): boolean {
  return path.includes("\\") && path.search(ESCAPED_BYTE) >= 0;
}

/** A path as the file system knows it. */
export function onDisk(path: string): string | Buffer {
  if (!isEscaped(path)) return path;
  const bytes = Buffer.from(path).toString("latin1");
  return Buffer.from(
    bytes.replace(ESCAPED_BYTE, (_, octal: string) => String.fromCharCode(Number.parseInt(octal, 8))),
    "latin1",
  );
}
