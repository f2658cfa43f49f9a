const PLAIN = /^[\p{L}\p{N}_@%+=:,./-]+$/u;
const PLAIN_ASCII = /^[\w@%+=:,./-]+$/;
const CONTROL = /[\x00-\x1f\x7f]/;
const NAMED_CONTROLS: Record<string, string> = { "\n": "\\n", "\t": "\\t", "\\": "\\\\", "'": "\\'" };

/** A word as it must be typed into a POSIX shell, on one line. */
export function quote(word: string): string {
  if (PLAIN_ASCII.test(word) || PLAIN.test(word)) return word;
  if (!CONTROL.test(word)) return `'${word.replaceAll("'", "'\\''")}'`;
  const escaped = word.replace(
    /[\x00-\x1f\x7f\\']/g,
    (char) => NAMED_CONTROLS[char] ?? `\\${char.charCodeAt(0).toString(8).padStart(3, "0")}`,
  );
  return `$'${escaped}'`;
}
