import type { MemoryRecord } from "../learning/records.ts";
import type { Patterns } from "../reading/finding.ts";
import { READER_VERSION } from "../reading/fingerprint/version.ts";
import { rereadCause } from "../reading/read.ts";
import type { Reader } from "../store/contents.ts";
import { hash64 } from "../support/hash.ts";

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
