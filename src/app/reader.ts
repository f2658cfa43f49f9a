import { isKnownTool } from "../command/job.ts";
import { simpleJob } from "../command/simple.ts";
import { typedWords, unquoted } from "../command/words.ts";
import type { MemoryRecord } from "../learning/records.ts";
import type { Patterns } from "../reading/finding.ts";
import { READER_VERSION } from "../reading/fingerprint/version.ts";
import { rereadCause } from "../reading/read.ts";
import type { Reader } from "../store/contents.ts";
import { hash64 } from "../support/hash.ts";

/** A stored command is one job, after any `source … &&` and its settings. */
function shapeOf(command: string): string | undefined {
  const typed = typedWords(command);
  const own = typed.slice(typed.lastIndexOf("&&") + 1).map((text) => ({ text, value: unquoted(text) }));
  const start = own.findIndex(({ value }) => !/^\w+=/.test(value));
  const job = start < 0 || own.some(({ text }) => /^\d?[<>|;]/.test(text)) ? undefined : simpleJob(own.slice(start));
  return job && isKnownTool(job) ? job.shape : undefined;
}

/** Today's fingerprinter: the built-in rules and the user's patterns. */
export function readerOf(patterns: Patterns): Reader {
  const own = [...patterns.errors, "", ...patterns.noise].join("\n");
  return {
    name: own === "" ? `${READER_VERSION}` : `${READER_VERSION}-${hash64(own).slice(0, 8)}`,
    rekey(record: MemoryRecord): MemoryRecord {
      if (record.kind === "protocol") return { ...record, shape: shapeOf(record.failed_cmd) ?? record.shape };
      if (record.kind !== "scar" && record.kind !== "flake") return record;
      return { ...record, fp: rereadCause(record.evidence, record.error_line, { patterns }).fp };
    },
  };
}
