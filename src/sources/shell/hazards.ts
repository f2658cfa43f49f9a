// What is set for a command reaches borg first, before any of its code runs. A shell runs the command bare then.

/** The starts of the variables that Bun, its allocator or the dynamic linker obey. */
export const HAZARDS =
  "BUN_OPTIONS BUN_BE_BUN BUN_JSC_ BUN_INSPECT MIMALLOC_ LD_PRELOAD LD_AUDIT LD_DEBUG LD_TRACE DYLD_".split(" ");

/**
 * The least that each flag of `ulimit` may show. Bun does not start in 100 MB of address space, 50 MB of data or
 * 128 KB of stack, and its threads count as processes. The shells keep the last, to hand it back to the command.
 */
export const FLOORS = { v: 4_000_000, d: 1_000_000, f: 1_000_000, t: 3600, s: 1024, u: 512, n: 32 };
