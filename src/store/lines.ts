import { keyOf, type MemoryRecord } from "../learning/records.ts";
import { parseObject } from "./files.ts";
import { FORMAT_VERSION } from "./layout.ts";

export const LINE_START = `{"v":${FORMAT_VERSION},"reader":`;

const COMMON =
  "id:string repo:string shape:string failed_cmd:string ms:number successes:number misses:number missed_in:strings";
const ERROR = "fp:string error_line:string evidence:strings";

/** The fields without which a record of each kind is damaged. */
const REQUIRED: Record<string, string> = {
  scar: `${COMMON} ${ERROR} fix_cmd:string? note:string? fix_edits:strings fix_steps:strings patch:string earlier:fixes change:change?`,
  protocol: `${COMMON} cmd:string scope:strings fps:strings change:change?`,
  lead: `${COMMON} cmd:string change:change`,
  flake: `${COMMON} ${ERROR}`,
};

const LISTS: Record<string, string> = { strings: "string", fixes: "fix", settings: "setting" };
const PARTS: Record<string, string> = {
  fix: "fix_cmd:string? fix_edits:strings fix_steps:strings",
  change: "from:invocation to:invocation settings:settings",
  invocation: "launcher:string flags:strings dir:string",
  setting: "name:string value:string? text:string",
};

export interface Line {
  record: MemoryRecord;
  /** Names the rules that made the record's fingerprint. */
  reader: string;
}

/** `reader` and `key` come first, where they can be found without parsing. */
export function encode(record: MemoryRecord, reader: string): string {
  return JSON.stringify({ v: FORMAT_VERSION, reader, key: keyOf(record), ...record });
}

/** The bytes that every line with a key that starts so contains, and no other. */
export function keyNeedle(start: string): string {
  return `"key":${JSON.stringify(start).slice(0, -1)}`;
}

function isA(value: unknown, type: string): boolean {
  if (type.endsWith("?")) return value === null || value === undefined || isA(value, type.slice(0, -1));
  const item = LISTS[type];
  if (item) return Array.isArray(value) && value.every((each) => isA(each, item));
  const part = PARTS[type];
  return part ? typeof value === "object" && value !== null && fits(value, part) : typeof value === type;
}

function fits(value: object, fields: string): boolean {
  return fields.split(" ").every((field) => {
    const colon = field.indexOf(":");
    return isA((value as Record<string, unknown>)[field.slice(0, colon)], field.slice(colon + 1));
  });
}

/** Undefined for a torn or foreign line, and for one of another format version. */
export function decode(text: string): Line | undefined {
  const { v, reader, key: _, ...record } = parseObject(text) ?? {};
  const whole = Object.hasOwn(REQUIRED, String(record.kind)) && fits(record, REQUIRED[String(record.kind)] ?? "");
  return v === FORMAT_VERSION && whole
    ? { record: record as unknown as MemoryRecord, reader: String(reader) }
    : undefined;
}

/** The lines that contain a needle, the last first. */
export function* linesWith(bytes: Buffer, needle: string): Generator<string> {
  // Searching forwards is several times faster.
  const starts: number[] = [];
  for (let at = bytes.indexOf(needle); at >= 0; ) {
    starts.push(bytes.lastIndexOf(10, at) + 1);
    const end = bytes.indexOf(10, at);
    at = end < 0 ? -1 : bytes.indexOf(needle, end);
  }
  for (const start of starts.reverse()) {
    const end = bytes.indexOf(10, start);
    yield bytes.toString("utf8", start, end < 0 ? bytes.length : end);
  }
}
