import type { Commands } from "../tool.ts";

export const commands: Commands = {
  tools: {
    just: {
      role: "build",
      operands: "targets",
      manifests: "justfile Justfile",
      climbs: true,
      idle: "-l -n --list --summary --show= --evaluate",
    },
    mise: {
      role: "build",
      climbs: true,
      manifests: "mise.toml .mise.toml",
      verbs: {
        "run r": { operands: "targets" },
        "install i use upgrade": { as: "=", role: "package" },
        "tasks env where": { role: "look" },
      },
    },
  },
  launchers: [
    { words: "direnv exec", operands: 1 },
    ...["mise exec", "mise x"].map((words) => ({ words, until: "--" })),
    ...["doppler run", "op run", "infisical run"].map((words) => ({ words, until: "--" })),
    ...["rtk proxy", "rtk test", "rtk err", "rtk"].map((words) => ({ words, neutral: true as const })),
    { words: "dotenv", values: "-e -f" },
  ],
  runners: "just",
  projectDefined: "just, mise run",
};
