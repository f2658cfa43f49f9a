import { type Format, firstGroup, nextLine, type Output } from "../format.ts";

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
    { has: "ERR_PNPM_", line: /^\[?ERR_PNPM_(?!RECURSIVE)/, weight: 78 },
  ],
};

/** A misused command prints its whole manual, each line tagged as an error. */
const npmUsage: Format = {
  name: "npm",
  only: 'Run "npm help',
  ignored: [{ has: "Usage:", line: /^Usage:$/, until: /^A complete log/ }],
};

const nodeTest: Format = {
  name: "node:test",
  causes: [
    {
      has: "error: '",
      line: /^error: '(?!test failed'|\d+ subtests? failed')(.+)'$/,
      next: /^name: '(\w+)'$/,
      within: 3,
      say: named,
    },
    { has: 'error: "', line: /^error: "(.+)"$/, next: /^name: '(\w+)'$/, within: 3, say: named },
    { has: "error: '", line: /^error: '(.+)'$/, next: /^code: '/, within: 1, say: firstGroup },
    { has: 'error: "', line: /^error: "(.+)"$/, next: /^code: '/, within: 1, say: firstGroup },
    { has: "error: |-", line: /^error: \|-$/, next: /./, say: nextLine },
  ],
};

/** TAP gives an exception's message and its name on separate lines. */
function named(line: RegExpExecArray, next: RegExpExecArray | undefined): string {
  return `${next?.[1]}: ${line[1]}`;
}

const jest: Format = {
  name: "jest",
  causes: [
    {
      has: "No test",
      line: /^No test(?:s| files) found(?:, exiting with code 1|$)/,
      is: "error",
      weight: 76,
      keep: true,
    },
  ],
  failedTests: [
    { has: "● Test suite failed", line: /^● Test suite failed to run/, message: "error" },
    { has: "● ", line: /^● (?!Console$|Validation|Deprecation)(.+)/, message: "error" },
  ],
  ignored: [
    { has: "console.", line: /^console\.(?:log|error|warn|info|debug)\b(?!\()/ },
    { has: "● Console", line: /^● Console$/ },
  ],
};

const vitest: Format = {
  name: "vitest",
  failedTests: [{ has: "FAIL  ", line: /^FAIL {2}(.+ > .+)/ }],
  ignored: [
    { has: "stderr | ", line: /^stderr \| /, until: /^$/ },
    { has: "stdout | ", line: /^stdout \| /, until: /^$/ },
    // The list of tests repeats each message without its exception's name.
    { has: "→ ", line: /^→ / },
  ],
};

const bunTest: Format = {
  name: "bun test",
  failedTests: [{ has: "(fail) ", line: /^\(fail\) (.+?)(?: \[[\d.]+m?s\])?$/ }],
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

export const output: Output = {
  formats: [
    audit,

    nodeUrl,

    nodeThrow,
    deno,
    tsc,
    eslint,
    prettier,
    biome,
    esbuild,
    sass,
    elm,
    npm,
    npmUsage,
    nodeTest,
    jest,
    vitest,
    bunTest,
  ],
  summaries: [
    // jest, vitest
    { has: "Test Suites:", line: /^Test Suites: +\d+ failed/, says: "fail" },
    { has: "Test Files", line: /^Test Files +\d+ failed/, says: "fail" },
    { has: "Errors ", line: /^Errors {2}\d+ errors?$/, says: "fail" },
    { has: "Tests", line: /^Tests(?:: .*\d+ total| {2}\d.*\(\d+\))$/, says: "counts" },
    { has: "No test", line: /^No test(?:s| files) found, exiting/, says: "none" },
    // mocha, bun, node:test
    { has: "ing", line: /^\d+ (?:passing \(\w+\)|failing)$/, says: "counts" },
    { has: " pass", line: /^(?:\d+ pass|(?:ℹ )?pass \d+)$/, says: "counts" },
    { has: "pass ", line: /^pass \d+$/, says: "counts" },
    { has: "fail", line: /^(?:[1-9]\d* fail|(?:ℹ )?fail [1-9]\d*)$/, says: "fail" },
    { has: "cancelled", line: /^(?:ℹ )?cancelled [1-9]\d*$/, says: "fail" },
    { has: "Found ", line: /^Found [1-9]\d* errors?(?: in .*|\.)$/, says: "fail" },
  ],
  prefixes: [
    // mocha
    { has: "Exception during run: ", prefix: /^ ?Exception during run: / },

    // turbo, with a scoped package
    { has: "@", prefix: /^@[\w.-]+\/[\w.-]+(?::[\w-]+)*:(?: |$)/ },
  ],
  tags: [
    { starts: "npm ", prefix: /^npm (?:error|ERR!) gyp (?:ERR! (?!stack)|info |WARN )/, tag: "minor" },
    { starts: "npm ", prefix: /^npm (?:error|ERR!) gyp ERR! stack /, tag: "error" },
    { starts: "gyp ", prefix: /^gyp ERR! stack /, tag: "error" },
    { starts: "gyp ", prefix: /^gyp ERR! (?!stack)/, tag: "minor" },

    {
      starts: "npm ",
      prefix: /^npm (?:error|ERR!) (?=code|errno|syscall|path|workspace|location|command|signal)/,
      tag: "minor",
    },
    { starts: "npm ", prefix: /^npm (?:error|ERR!)(?: |$)/, tag: "error" },
    { starts: "npm ", prefix: /^npm (?:warn|WARN|notice)(?: |$)/, tag: "minor" },
    // The frame that pnpm and Terraform draw
    { starts: "│", prefix: /^│ ?/, tag: "" },
  ],
  dialects: [
    { has: "heap out of memory", from: /^.*(JavaScript heap out of memory).*/, to: "$1" },
    { has: "Module not found: Error: ", from: /Module not found: Error: /, to: "Module not found: " },
    { has: "Can't resolve '", from: /(Can't resolve '[^']+') in '.*/, to: "$1" },

    // Which files a format check lists makes no difference to its cure.
    { has: "Code style issues", from: /^.*(Code style issues found).*/, to: "$1" },
  ],
  incidentals: [
    { has: "file watchers reached", from: /(?<=file watchers reached), watch .*/ },
    { has: "<ROOT>/", from: /<ROOT>\// },

    { has: " from ", from: /(?<=['"]) (?:imported )?from ['"]?[\w.:@]*[/\\]\S*$/ },
    { has: "]:", from: /^(\w+) \[(?:ERR\w+|Error)\]:/, to: "$1:" },
    { has: "ERR_", from: /^ERR_[A-Z_]+: / },
  ],
  trailers: [
    "error during build:",
    "Build failed because of webpack errors",
    "Failed to compile.",
    "There appears to be trouble with your network",
    "info Visit http",
    "Build error occurred",
    "Next.js build worker exited",
    "unhandledRejection ",

    // node
    "Emitted 'error' event",
    "Unhandled 'error' event",
    "triggerUncaughtException",
    "Error: Command failed:",
    // deno
    "Type checking failed",
    // eslint
    "potentially fixable",
    "Oops! Something went wrong",
    // biome
    "errors were emitted",
    "warnings were emitted",
    "No fixes applied",
    // npm
    "complete log of this run",
    "engine Unsupported engine",
    "Lifecycle script",
    "Failed at the ",
    "not a problem with npm",
    "See above for more details",
    "ERR_PNPM_RECURSIVE",
    "command finished with error",
    "run failed: command",
    "Running target ",
    // nodeTest
    "failureType: ",
    "subtest failed",
    "subtests failed",
    // jest
    "Jest encountered an unexpected token",
    "Jest failed to parse a file",
  ],
  failedTasks: [
    { has: 'error: script "', line: /error: script "([^"]+)" (?:exited|was terminated)/ },
    { has: '" exited with code', line: /^error: "([^"]+)" exited with code/ },
    { has: "Lifecycle script `", line: /Lifecycle script `([^`]+)` failed/ },
    { has: "ELIFECYCLE", line: /ELIFECYCLE/ },
    { has: "error Command failed", line: /^error Command failed with exit code/ },
    { has: "Failed: ", line: /^Failed: +\S+#([\w:-]+)/ },
    { has: ": command (", line: /#([\w:-]+): command \(.* exited \(\d+\)$/ },
    { has: "husky - ", line: /^husky - \S+ (?:script|hook) (?:failed|exited)/ },
  ],
  remedies: () => [
    {
      error:
        /cannot find (?:module|package|type definition)|module.not.found|(?:not|n't|to) resolve|command not found|: not found|locate executable|is not installed/i,
      fix: /\b(?:npm|pnpm|yarn|bun|deno) (?:\S+ )*?(?:install|i|ci|add)\b|^(?:yarn|corepack enable)$/,
    },
    {
      error: /cannot find (?:module|package) '(?:@|.*\b(?:dist|build|lib)\/)/i,
      fix: /\b(?:npm|pnpm|yarn|bun|turbo|nx) .*\bbuild\b/,
    },
    { error: /NODE_MODULE_VERSION|bindings file/, fix: /\b(?:npm|pnpm|yarn) (?:rebuild|install|ci)\b/ },
    { error: /lock.?file|package-lock/i, fix: /\b(?:npm|pnpm|yarn|bun) install\b/ },
    { error: /ERESOLVE/, fix: /--legacy-peer-deps/ },
    { error: /heap out of memory|ERR_OSSL|envelope routines/, fix: /^NODE_OPTIONS=/ },
    { error: /unsupported engine|engine "node"|requires node/i, fix: /\b(?:nvm|fnm|volta) / },
    { error: /prisma/i, fix: /\bprisma (?:generate|migrate|db)\b/ },
    { error: /Executable doesn't exist|browserType\.launch/, fix: /\bplaywright install\b/ },
  ],
  libraryFolders: ["node_modules"],
  lacksDependency: ["cannot find module", "cannot find package", 'could not resolve "'],
  leads: [{ has: "Error] ", from: /^\[(\w*Error)\] /, to: "$1: " }],
  assertions: [
    { has: "expect(", line: /^(?:\w*[Ee]rror: )?expect\(/ },
    { has: "operator: ", line: /^operator: \w+$/ },
  ],
};
