import { type Format, nextLine } from "../format.ts";

/** What was thrown need not be an Error, and then only its place below the caret marks it. */
export const nodeThrow: Format = {
  name: "node",
  only: "Node.js v",
  causes: [{ has: "^", line: /^\^$/, next: /^(?!.*(?:Error|Exception)\b)./, within: 1, say: nextLine, weight: 56 }],
};

export const deno: Format = {
  name: "deno",
  causes: [{ has: "[ERROR]: ", line: /^TS\d+ \[ERROR\]: /, is: "compile" }],
  failedTests: [{ has: " => ", line: /^(.+) => \S+:\d+:\d+$/ }],
};

export const tsc: Format = {
  name: "tsc",
  causes: [{ has: "error TS", line: /(?:^| )error TS\d+: /, is: "compile" }],
};

export const eslint: Format = {
  name: "eslint",
  // stylelint prints the same table with a cross.
  causes: [
    { has: "  error  ", line: /^\d+:\d+ +error +\S/, is: "lint" },
    { has: "  ✖  ", line: /^\d+:\d+ +✖ +\S/, is: "lint" },
  ],
};

export const prettier: Format = {
  name: "prettier",
  only: "Code style issues found",
  // Under --check, the warning is the failure.
  causes: [{ has: ".", line: /^\S+\.\w+$/, next: /^Code style issues/, within: 400, is: "lint", warns: true }],
};

export const biome: Format = {
  name: "biome",
  causes: [
    {
      has: " ━━",
      line: /^(?:at )?\S+ (?:lint\/|assist\/|parse|format)\S* .*━$/,
      next: /^[×✖] /,
      within: 2,
      say: nextLine,
      is: "lint",
      whole: true,
    },
  ],
};

export const esbuild: Format = {
  name: "esbuild",
  causes: [{ has: "✘ [ERROR] ", line: /^✘ \[ERROR\] /, is: "compile" }],
};

export const sass: Format = {
  name: "sass",
  only: "╷",
  // "Undefined variable." leaves its subject to the excerpt.
  causes: [
    {
      has: "Error: ",
      line: /^Error: /,
      next: /^\d+ │ (.+)/,
      within: 3,
      say: (line, next) => `${line.input} ${next?.[1]}`,
      is: "compile",
    },
  ],
};

export const elm: Format = {
  name: "elm",
  only: ".elm",
  causes: [{ has: "-- ", line: /^-- [A-Z ]+ -+ \S+\.elm$/, next: /./, within: 2, say: nextLine, is: "compile" }],
};

export const npm: Format = {
  name: "npm",
  causes: [
    {
      has: "ERESOLVE ",
      line: /^ERESOLVE (?:unable|could)/,
      next: /^(?:peer\w* )?\S+@".*" from (?!the root)/,
      within: 20,
      optional: true,
    },
    { has: "ERR_PNPM_", line: /^Error: ERR_PNPM_(?!RECURSIVE)\w+$/, next: /^× /, within: 2 },
    { has: "ERR_PNPM_", line: /^\[?ERR_PNPM_(?!RECURSIVE)/, weight: 78 },
  ],
};

/** A misused command prints its whole manual, each line tagged as an error. */
export const npmUsage: Format = {
  name: "npm",
  only: 'Run "npm help',
  asides: [{ has: "Usage:", line: /^Usage:$/, until: /^A complete log/ }],
};
