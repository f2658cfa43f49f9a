import { keyOf, type MemoryRecord } from "../memory/records.ts";
import { parseObject } from "./files.ts";
import { FORMAT_VERSION } from "./layout.ts";

const COMMON =
  "id:string repo:string shape:string failed_cmd:string ms:number successes:number misses:number missed_in:array";
const ERROR = "fp:string error_line:string evidence:array";

/** The fields without which a record of each kind is damaged. */
const REQUIRED: Record<string, string> = {
  scar: `${COMMON} ${ERROR} fix_edits:array fix_steps:array patch:string earlier:array`,
  protocol: `${COMMON} cmd:string scope:array fps:array`,
  lead: `${COMMON} cmd:string change:object`,
  flake: `${COMMON} ${ERROR}`,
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

/** Undefined for a torn or foreign line, and for one of another format version. */
export function decode(text: string): Line | undefined {
  const { v, reader, key: _, ...record } = parseObject(text) ?? {};
  const whole = REQUIRED[String(record.kind)]?.split(" ").every((field) => {
    const [name = "", type] = field.split(":");
    return type === "array" ? Array.isArray(record[name]) : typeof record[name] === type && record[name] !== null;
  });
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
