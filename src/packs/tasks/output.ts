import type { Output } from "../format.ts";

export const output: Output = {
  trailers: ["MISE_VERBOSE=1"],
  failedTasks: [
    { has: "ERROR task failed", line: /^(?:\[(\S+)\] )?ERROR task failed/ },
    { has: "error: Recipe `", line: /^error: Recipe `([^`]+)` failed/ },
    { has: "Failed to run task", line: /Failed to run task "([^"]+)"/ },
    // rtk
    { has: "FAILED: git ", line: /^FAILED: git (\w+)$/ },
  ],
  remedies: () => [
    { error: /command not found/, fix: /\b(?:mise|asdf) (?:install|use|exec|x)\b/ },
    { error: /not trusted/, fix: /\bmise trust\b/ },
    {
      error: /\b[A-Z]+_[A-Z_]+\b/,
      fix: /\b(?:doppler|op|infisical) run\b|\bdotenv\b|\bdirenv (?:allow|exec)\b|\bsource \S*\.env/,
    },
  ],
};
