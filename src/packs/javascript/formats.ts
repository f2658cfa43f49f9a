import { type Format, firstGroup, nextLine } from "../format.ts";

/** What was thrown need not be an Error, and then only its place below the caret marks it. */
const nodeThrow: Format = {
  name: "node",
  only: "Node.js v",
  causes: [{ has: "^", line: /^\^$/, next: /^(?!.*(?:Error|Exception)\b)./, within: 1, say: nextLine, weight: 56 }],
};

const deno: Format = {
  name: "deno",
  causes: [{ has: "[ERROR]: ", line: /^TS\d+ \[ERROR\]: /, is: "compile" }],
  failedTests: [{ has: " => ", line: /^(.+) => \S+:\d+:\d+$/ }],
};

const tsc: Format = {
  name: "tsc",
  causes: [{ has: "error TS", line: /(?:^| )error TS\d+: /, is: "compile" }],
};

/** Its dev server logs one error in two ways, each after the time of day. */
const vite: Format = {
  name: "vite",
  only: "[vite]",
  causes: [
    {
      has: " error: ",
      line: /\[vite\] (?:\(\w+\) )?(?:Internal server|Pre-transform) error: (.+)/,
      say: firstGroup,
      is: "error",
      whole: true,
    },
  ],
};

const eslint: Format = {
  name: "eslint",
  // stylelint prints the same table with a cross.
  causes: [
    { has: "  error  ", line: /^\d+:\d+ +error +\S/, is: "lint" },
    { has: "  ✖  ", line: /^\d+:\d+ +✖ +\S/, is: "lint" },
  ],
};

const prettier: Format = {
  name: "prettier",
  only: "Code style issues found",
  // Under --check, the warning is the failure.
  causes: [
    { has: ".", line: /^\S+\.\w+$/, next: /^Code style issues/, within: 400, is: "lint", warns: true },
    { has: "Code style issues", line: /^Code style issues/, is: "lint", warns: true, weight: 80 },
  ],
};

const biome: Format = {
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

const esbuild: Format = {
  name: "esbuild",
  causes: [{ has: "✘ [ERROR] ", line: /^✘ \[ERROR\] /, is: "compile" }],
};

const sass: Format = {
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

const elm: Format = {
  name: "elm",
  only: ".elm",
  causes: [{ has: "-- ", line: /^-- [A-Z ]+ -+ \S+\.elm$/, next: /./, within: 2, say: nextLine, is: "compile" }],
};

const npm: Format = {
  name: "npm",
  causes: [
    // The packages above this line only show who else uses the one that was found.
    { has: "Could not resolve dependency:", line: /^Could not resolve dependency:$/, next: /./, within: 1, weight: 96 },
    {
      has: "ERESOLVE ",
      line: /^ERESOLVE (?:unable|could)/,
      weight: 80,
    },
    { has: "ERR_PNPM_", line: /^Error: ERR_PNPM_(?!RECURSIVE)\w+$/, next: /^× /, within: 2 },
    { has: "_NO_SCRIPT", line: /^\[?ERR_PNPM_\w*NO_SCRIPT/, weight: 78, class: "missing_target" },
    { has: "ERR_PNPM_", line: /^\[?ERR_PNPM_(?!RECURSIVE_RUN_FIRST_FAIL|.*Command failed)/, weight: 78 },
    // pnpm ends with status 0, and has done nothing.
    { has: "No projects matched", line: /^No projects matched the filters/, weight: 70, class: "missing_target" },
  ],
};

/** A misused command prints its whole manual, each line tagged as an error. */
const npmUsage: Format = {
  name: "npm",
  only: 'Run "npm help',
  ignored: [{ has: "Usage:", line: /^Usage:$/, until: /^A complete log/ }],
};

/** The text that was no URL is a field of the error, below its frames. */
const nodeUrl: Format = {
  name: "node",
  continuations: [
    { has: "The module '", line: /\.node'$/, next: /^NODE_MODULE_VERSION/ },
    { has: "Invalid URL", line: /Invalid URL$/, next: /^input: /, within: 25 },
  ],
};

const audit: Format = {
  name: "audit",
  only: "vulnerabilit",
  causes: [
    {
      has: " │ ",
      line: /^(?:critical|high|moderate|low) +│ .+?(?= *│$)/i,
      say: (row) => row[0],
      is: "error",
      whole: true,
    },
    { has: "  ", line: /^[@a-z]\S* {2}[<>=*\d].*$/, next: /^Severity: /, within: 1, is: "error" },
  ],
};

export const FORMATS: Format[] = [
  audit,
  nodeUrl,
  nodeThrow,
  deno,
  tsc,
  vite,
  eslint,
  prettier,
  biome,
  esbuild,
  sass,
  elm,
  npm,
  npmUsage,
];
