import type { Pack } from "./pack.ts";

export const rust: Pack = {
  sources: ".rs Cargo.toml rust-toolchain.toml",
  routines: () => [
    {
      commands: "cargo build, cargo fetch",
      words: "--release --locked --offline --workspace --all-features --all-targets -q --quiet",
    },
  ],
  trailers: [
    "error: could not compile",
    "error: Could not compile",
    "error: aborting due to",
    "to rerun pass",
    "test result: ",
    "process didn't exit successfully",
    "For more information about",
    "Some errors have detailed",
    "failed to run custom build command",
  ],
  remedies: () => [
    {
      error: /unresolved import|undeclared crate|unlinked crate|can't find crate/,
      fix: /\bcargo add\b|\brustup target add\b|^--(?:all-)?features/,
    },
    { error: /no such (?:sub)?command|is not installed/, fix: /\bcargo install\b|\brustup \w+ (?:add|install)\b/ },
    { error: /requires rustc/, fix: /\brustup (?:update|default|override)\b/ },
  ],
  lockfiles: ["Cargo.lock"],
};
