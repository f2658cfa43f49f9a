import type { Output } from "../format.ts";

/** Ends of the prefixes below. `pytest:` is none. */
const TASKS = ":build:, build:,:test:, test:,:lint:, lint:,:dev:, dev:,check:,install:".split(",");
const TASK_PREFIX =
  /^(?:\d+:)?(?:@?[\w.-]+(?:\/[\w.-]+)*:|(?:\.|[\w.@-]+(?:\/[\w.@-]+)+) )(?:build|test|lint|(?:type-?)?check|dev|(?:pre|post)?install)(?::[a-z][\w-]*)*:(?: |$)/;

export const output: Output = {
  prefixes: [
    // `web:build: ` and `apps/web build: `, which a filter may leave on one line alone
    ...TASKS.map((has) => ({ has, prefix: TASK_PREFIX })),
    // BitBake and act quote a task's log. A table's row has a second bar.
    { has: "|", prefix: /^\|(?: |$)(?!.*\|)/, only: "\n| " },
  ],
  leads: [{ has: " ERROR ", from: /^[a-z]+ ERROR / }],
  abridged: ["[full output: "],
  trailers: [
    "MISE_VERBOSE=1",
    // Claude Code
    "Shell cwd was reset to ",
    // lint-staged
    { has: "[FAILED]", line: /\S \[FAILED\]$/ },
    "failed without output",
    // rtk's summaries
    { has: " errors in ", line: /^\w+: \d+ errors in \d+ files$/ },
    { has: ": No tests ", line: /^[A-Z][a-z]+(?: test)?: No tests (?:collected|found)$/ },
  ],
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
    // A variable's name, and a word for its absence
    {
      error:
        /^(?=.*\b(?!ERR_)[A-Z]+_[A-Z_]+\b).*(?:\b(?:[Mm]issing|[Uu]n(?:set|defined|bound)|[Rr]equire[ds]|empty|[Ss]et|not (?:defined|found|provided|present|configured)|[Ee]nv(?:ironment)?)\b|KeyError)/,
      fix: /\b(?:doppler|op|infisical) run\b|\bdotenv\b|\bdirenv (?:allow|exec)\b|\bsource \S*\.env/,
    },
  ],
};
