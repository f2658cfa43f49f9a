import { C_VARIABLES } from "../native/commands.ts";
import type { Commands } from "../tool.ts";

export const commands: Commands = {
  tools: {
    cargo: {
      idle: "--list --explain=",
      role: "build",
      manifests: "Cargo.toml",
      climbs: true,
      reads: `CARGO_ RUST OPENSSL_ ${C_VARIABLES}`,
      work: "--features= -F= --target= --profile= --target-dir= --config= -Z=",
      quiet: "-j= --jobs= --message-format= --workspace --all --all-targets --timings",
      filters: "-p= --package= --bin= --test= --example= --exclude= --lib --doc --bins --tests",
      chdir: "-C= --manifest-path=",
      verbs: {
        "build b": {},
        "test t nextest": {
          role: "test",
          operands: "selection",
          work: "--test-threads=",
          quiet: "--nocapture --no-capture --show-output --no-fail-fast --exact",
          filters: "--skip= --ignored -E=",
          idle: "--no-run --list",
        },
        "check c": { role: "lint" },
        "clippy fmt": { as: "=", role: "lint", forcing: "-A= --allow= --cap-lints=" },
        "run r": { role: "script" },
        "install add remove update fetch": { as: "=", role: "package" },
        "metadata tree locate-project pkgid": { role: "look" },
      },
    },
  },
  launchers: [{ words: "rustup run", operands: 1 }],
  sources: ".rs Cargo.toml rust-toolchain.toml",
  routines: () => [
    {
      commands: "cargo build, cargo fetch",
      words: "--release --locked --offline --workspace --all-features --all-targets -q --quiet",
    },
  ],
  lockfiles: ["Cargo.lock"],
  runners: "cargo rustc",
  incidentalVariables: "RUST_BACKTRACE RUST_LIB_BACKTRACE RUST_LOG",
  forcingVariables: "INSTA_UPDATE* INSTA_FORCE_PASS",
};
