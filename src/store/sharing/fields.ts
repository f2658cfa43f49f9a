import type { Invocation } from "../../learning/episodes/attempt.ts";
import type { Change } from "../../learning/fix/change.ts";
import type { ChangedSetting } from "../../learning/fix/part.ts";
import { maskAll } from "../../secrets/mask.ts";
import { cut } from "../../support/printable.ts";
import { isA } from "../record-fields.ts";

const TEXT_LIMIT = 4000;

/** A line that is not a record. The message says why. */
export class BadRecord extends Error {}

/** The fields of a stranger's JSON object, each checked as it is taken. A missing or null field gets its default. */
export class Fields {
  private readonly values: Record<string, unknown>;

  constructor(
    value: unknown,
    private readonly mask: (text: string) => string,
  ) {
    if (typeof value !== "object" || value === null || Array.isArray(value)) throw new BadRecord("not a JSON object");
    this.values = value as Record<string, unknown>;
  }

  has(name: string): boolean {
    return (this.values[name] ?? null) !== null;
  }

  text(name: string, limit = TEXT_LIMIT): string | null {
    const value = this.values[name] ?? null;
    if (value !== null && typeof value !== "string") throw new BadRecord(`"${name}" must be a string`);
    // Cutting first keeps masking quick; the margin keeps a secret at the edge whole.
    return value === null ? null : cut(this.mask(value.slice(0, limit + TEXT_LIMIT).toWellFormed()), limit);
  }

  required(name: string, limit = TEXT_LIMIT): string {
    const value = this.text(name, limit);
    if (!value?.trim()) throw new BadRecord(`"${name}" is missing`);
    return value;
  }

  texts(name: string, most: number): string[] {
    return this.list(name, most).map((item) => new Fields({ [name]: item }, this.mask).text(name) ?? "");
  }

  objects(name: string, most: number): Fields[] {
    return this.list(name, most).map((item) => new Fields(item, this.mask));
  }

  object(name: string): Fields | null {
    return this.values[name] ? new Fields(this.values[name], this.mask) : null;
  }

  /** A value in the store's own form, masked. */
  stored<Value>(name: string, type: string): Value | undefined {
    const value = this.values[name] ?? undefined;
    if (value !== undefined && !isA(value, type)) throw new BadRecord(`"${name}" is damaged`);
    return value === undefined ? undefined : (maskAll(value, this.mask) as Value);
  }

  count(name: string, otherwise: number): number {
    const value = this.values[name] ?? otherwise;
    if (!Number.isSafeInteger(value) || (value as number) < 0) throw new BadRecord(`"${name}" must be a whole number`);
    return value as number;
  }

  flag(name: string, otherwise: boolean): boolean {
    return typeof this.values[name] === "boolean" ? this.values[name] : otherwise;
  }

  private list(name: string, most: number): unknown[] {
    const value = this.values[name] ?? [];
    if (!Array.isArray(value)) throw new BadRecord(`"${name}" must be a list`);
    return value.slice(0, most);
  }
}

function invocationIn(fields: Fields | null): Invocation {
  return {
    launcher: fields?.text("launcher") ?? "",
    flags: fields?.texts("flags", 200) ?? [],
    dir: fields?.text("dir") ?? ".",
  };
}

function settingIn(fields: Fields): ChangedSetting {
  return { name: fields.required("name", 200), value: fields.text("value"), text: fields.text("text") ?? "" };
}

export function changeIn(fields: Fields | null): Change | null {
  if (!fields) return null;
  const settings = fields.objects("settings", 20).map(settingIn);
  const paths = fields.flag("paths", false) ? ({ paths: true } as const) : {};
  return { from: invocationIn(fields.object("from")), to: invocationIn(fields.object("to")), settings, ...paths };
}
