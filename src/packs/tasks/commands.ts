import type { Commands } from "../tool.ts";

export const commands: Commands = {
  tools: {
    just: {
      chdir: "-d= --working-directory=",
      work: "-f= --justfile= --shell= --dotenv-filename= -E= --dotenv-path=",
      role: "build",
      operands: "targets",
      manifests: "justfile Justfile",
      climbs: true,
      idle: "-s= --dump -l -n --list --summary --show= --evaluate",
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
    { words: "asdf exec" },
    { words: "devbox run" },
    { words: "direnv exec", operands: 1 },
    ...["mise exec", "mise x"].map((words) => ({ words, values: "-C --cd -E --env -j --jobs", until: "--" })),
    ...["doppler run", "op run", "infisical run", "dotenvx run", "aws-vault exec"].map((words) => ({
      words,
      until: "--",
    })),
    ...["rtk proxy", "rtk test", "rtk err", "rtk"].map((words) => ({ words, neutral: true as const })),
    { words: "dotenv", values: "-e -f" },
  ],
  runners: "just",
  projectDefined: "just, mise run",
};
