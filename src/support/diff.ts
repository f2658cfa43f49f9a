import type * as Diff from "diff";

// Only Bun can load a library in the middle of synchronous code.
const preloaded = typeof Bun === "undefined" ? await import("diff") : undefined;

/** The library, on first use: it takes 1 ms to load, which a hint must not wait for. */
export function diff(): typeof Diff {
  return preloaded ?? require("diff");
}
