import { withAdvice } from "../../src/learning/advice/advice.ts";
import { keyOf } from "../../src/learning/records.ts";
import { MemoryFile } from "../../src/store/memory-file.ts";

export function scar(fp, fields = {}) {
  const error = { fp, error_line: `Error: ${fp}`, class: "failed", evidence: [] };
  const standing = { successes: 1, misses: 0, missed_in: [], ms: 1, session: "s", tree: "t" };
  const about = { id: fp, repo: "shop", shape: "make", failed_cmd: "make", origin: "own" };
  return withAdvice({
    kind: "scar",
    ...about,
    ...error,
    ...standing,
    local: false,
    episodes: [],
    track: {},
    note: "a note",
    earlier: [],
    ...fields,
  });
}

export function memoryIn(store, cap = 100_000) {
  const onFault = (fault) => {
    throw fault;
  };
  return new MemoryFile(store, "shop", { reader: { name: "1", rekey: (record) => record }, cap, onFault });
}

export function put(memory, record) {
  memory.update(keyOf(record), () => record);
}
