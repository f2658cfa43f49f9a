import { isSetting, problemWith, USER_ONLY } from "./fields.ts";
import type { Settings } from "./settings.ts";

function isValid(name: string, value: unknown, trusted: boolean): boolean {
  return isSetting(name) && (trusted || !USER_ONLY.includes(name)) && !problemWith(name, value, trusted);
}

/** The values of a file that has nothing wrong with it. The parser that says what is wrong takes 2 ms to load. */
export function plainValues(bytes: Uint8Array, trusted: boolean): Partial<Settings> | undefined {
  let parsed: unknown;
  try {
    // Without the brackets, Bun would pass over whatever follows the first value.
    const items = Bun.JSONC.parse(`[${new TextDecoder().decode(bytes)}\n]`) as unknown[];
    parsed = items.length === 1 && items[0];
  } catch {
    // Or this is not Bun.
    return undefined;
  }
  if (typeof parsed !== "object" || !parsed || Array.isArray(parsed)) return undefined;
  const { $schema, ...values } = parsed as Record<string, unknown>;
  return Object.entries(values).every(([name, value]) => isValid(name, value, trusted)) ? values : undefined;
}
