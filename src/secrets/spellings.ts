import { MASK } from "./spans.ts";

/**
 * Throwaway passwords that errors also use as words. To mask one everywhere would change the fingerprints of
 * unrelated errors, and `Cannot find ***` would give it away. Any other word is masked, however plain.
 */
const COMMON_WORDS =
  "postgres password secret example changeme testing default enabled disabled development production staging " +
  "module package import export require function object string number server client service database docker " +
  "python system config command project public private access connect connection request response localhost " +
  "failed failure missing invalid unknown undefined expected warning version directory runtime application";

function isDistinctive(value: string): boolean {
  if (COMMON_WORDS.split(" ").includes(value.toLowerCase()) || value.includes(MASK)) return false;
  return value.length >= 6 || (value.length >= 4 && /\d/.test(value) && /[A-Za-z]/.test(value));
}

function percentDecoded(value: string): string {
  try {
    return decodeURIComponent(value);
  } catch {
    return value;
  }
}

/** The forms in which a known secret can be looked for in any text. */
export function spellingsOf(value: string): string[] {
  // Output is masked line by line, and a URL or a quoted command spells a value in its own way.
  return [
    ...value.split(/\r?\n/),
    value.replace(/^(?:Bearer|Basic|Token) +/i, ""),
    encodeURIComponent(value.toWellFormed()),
    percentDecoded(value),
    value.replaceAll("'", "'\\''"),
    value.replace(/\\(.)|["']/g, "$1"),
  ].filter(isDistinctive);
}
