import { FIELDS } from "./fields.ts";
import type { SettingName, Settings } from "./settings.ts";

function isSetting(name: string, value: unknown, trusted: boolean): boolean {
  const field = Object.hasOwn(FIELDS, name) ? FIELDS[name as SettingName] : undefined;
  if (!field || (field.userOnly && !trusted) || !!field.list !== Array.isArray(value)) return false;
  return (Array.isArray(value) ? value : [value]).every((item) => !field.problem(item, trusted));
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
  return Object.entries(values).every(([name, value]) => isSetting(name, value, trusted)) ? values : undefined;
}
