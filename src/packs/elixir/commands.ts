import type { Commands } from "../tool.ts";

export const commands: Commands = {
  tools: {
    mix: {
      role: "build",
      manifests: "mix.exs",
      reads: "MIX_",
      verbs: { test: { role: "test", operands: "selection", filters: "--only= --exclude=" } },
    },
  },
  sources: ".ex .exs .erl",
  routines: () => [{ commands: "mix deps.get, mix compile" }],
  lockfiles: ["mix.lock"],
  runners: "mix",
};
