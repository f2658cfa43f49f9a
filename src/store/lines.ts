import * as v from "valibot";
import { RULES_VERSION, withAdvice } from "../learning/advice/advice.ts";
import { keyOf, type MemoryRecord, type Scar } from "../learning/records.ts";
import { parseObject } from "../support/files.ts";
import { believed } from "./clock.ts";
import { type FlatScar, scarOfFlat } from "./formats/format-1.ts";
import { type OldScar, scarOfFormat2 } from "./formats/format-2.ts";
import { isFlatScar, isScarOfFormat2 } from "./formats/schemas.ts";
import { MEMORY_VERSION } from "./layout.ts";
import { RECORDS } from "./record-schemas.ts";

/** How a line of this format or of an earlier one starts. */
export const OWN_LINE = /^\{"v":[123],"reader":/;
const KINDS = ["scar", "protocol", "lead", "flake"] as const;

/** How every line starts that is written under this fingerprinter. */
export function lineStart(reader: string): string {
  return `{"v":${MEMORY_VERSION},"reader":"${reader}",`;
}

export interface Line {
  record: MemoryRecord;
  /** Names the rules that made the record's fingerprint. */
  reader: string;
}

/** `reader` and `key` come first, where they can be found without parsing. */
export function encode(record: MemoryRecord, reader: string): string {
  return JSON.stringify({ v: MEMORY_VERSION, reader, key: keyOf(record), ...record });
}

/** The bytes that every line with a key that starts so contains, and no other. */
export function keyNeedle(start: string): string {
  return `"key":${JSON.stringify(start).slice(0, -1)}`;
}

/** Advice that other rules derived, or that points past its episodes, is derived again. */
function withCurrentAdvice(scar: Scar): Scar {
  const holds = scar.rules === RULES_VERSION && scar.advice.every(({ episode }) => scar.episodes[episode]);
  return holds ? scar : withAdvice(scar);
}

function recordOf(fields: Record<string, unknown>, version: unknown): MemoryRecord | undefined {
  const kind = KINDS.find((each) => each === fields.kind);
  // The formats differ only in their scars.
  if (kind === "scar" && version === 1)
    return isFlatScar(fields) ? scarOfFlat({ local_to: null, ...fields } as unknown as FlatScar) : undefined;
  if (kind === "scar" && version === 2)
    return isScarOfFormat2(fields) ? scarOfFormat2(fields as unknown as OldScar) : undefined;
  if (!kind || ![1, 2, MEMORY_VERSION].includes(version as number) || !v.is(RECORDS[kind], fields)) return undefined;
  const record = fields as unknown as MemoryRecord;
  return record.kind === "scar" ? withCurrentAdvice(record) : record;
}

/** Undefined for a torn or foreign line, and for one of a newer format. */
export function decode(text: string): Line | undefined {
  const { v: version, reader, key: _, ...fields } = parseObject(text) ?? {};
  const record = recordOf(fields, version);
  return record && { record: { ...record, ms: believed(record.ms) }, reader: String(reader) };
}
