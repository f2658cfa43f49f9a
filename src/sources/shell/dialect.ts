export const SHELLS = ["bash", "zsh", "fish"] as const;

export type Shell = (typeof SHELLS)[number];

/** A word as that shell must be given it. Always quoted: each shell has special characters of its own. */
export function literal(shell: Shell, word: string): string {
  return `'${shell === "fish" ? word.replace(/[\\']/g, "\\$&") : word.replaceAll("'", `'"'"'`)}'`;
}
