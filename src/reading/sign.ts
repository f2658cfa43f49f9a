import type { Rewrite, Sign } from "../packs/format.ts";

export type { Rewrite, Sign };

export function showsAny(text: string, signs: Sign[]): boolean {
  for (const { has, line } of signs) if (text.includes(has) && line.test(text)) return true;
  return false;
}

export function holdsAny(text: string, parts: string[]): boolean {
  for (const part of parts) if (text.includes(part)) return true;
  return false;
}

export function startsWithAny(text: string, starts: string[]): boolean {
  for (const start of starts) if (text.startsWith(start)) return true;
  return false;
}

export function rewritten(line: string, rewrites: Rewrite[]): string {
  let text = line;
  for (const { has, from, to } of rewrites) if (text.includes(has)) text = text.replace(from, to ?? "");
  return text;
}
