import type { MemoryRecord } from "../learning/records.ts";
import type { Patterns } from "../reading/finding.ts";
import { hash64 } from "../reading/hash.ts";
import { rereadCause } from "../reading/read.ts";
import { READER_VERSION } from "../reading/version.ts";
import type { Reader } from "../store/contents.ts";

/** Today's fingerprinter: the built-in rules and the user's patterns. */
export function readerOf(patterns: Patterns): Reader {
  const own = [...patterns.errors, "", ...patterns.noise].join("\n");
  return {
    name: own === "" ? `${READER_VERSION}` : `${READER_VERSION}-${hash64(own).slice(0, 8)}`,
    rekey(record: MemoryRecord): MemoryRecord {
      if (record.kind !== "scar" && record.kind !== "flake") return record;
      return { ...record, fp: rereadCause(record.evidence, record.error_line, { patterns }).fp };
    },
  };
}
