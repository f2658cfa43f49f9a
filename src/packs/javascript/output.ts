import type { Output } from "../format.ts";
import { FORMATS } from "./formats.ts";
import { TEST_FORMATS } from "./test-formats.ts";

export const output: Output = {
  formats: [...FORMATS, ...TEST_FORMATS],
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
    { has: "━━", from: /(?: +FIXABLE)? +━+/ },
    { has: "the filters in ", from: /(?<=matched the filters) in .*/ },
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
    // tsc, vitest, nodemon and node, in watch mode
    "Watching for file changes",
    "Waiting for file changes",
    "waiting for file changes",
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
    { has: "ERR_PNPM_RECURSIVE", line: /ERR_PNPM_RECURSIVE_(?:RUN_FIRST_)?FAIL|Command failed|^Error: \w+$/ },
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
        /cannot find (?:module(?! '(?:\.|[@~]\/))|package|type definition)|module.not.found|(?:not|n't|to) resolve|command not found|: not found|locate executable|is not installed/i,
      fix: /\b(?:npm|pnpm|yarn|bun|deno) (?:\S+ )*?(?:install|i|ci|add)\b|^(?:yarn|corepack enable)$/,
    },
    {
      error: /cannot find (?:module|package) '(?:@|.*\b(?:dist|build|lib)\/)/i,
      fix: /\b(?:npm|pnpm|yarn|bun|turbo|nx) .*\bbuild\b/,
    },
    { error: /NODE_MODULE_VERSION|bindings file/, fix: /\b(?:npm|pnpm|yarn) (?:rebuild|install|ci)\b/ },
    { error: /lock.?file|package-lock/i, fix: /\b(?:npm|pnpm|yarn|bun) install\b/ },
    { error: /(?:script|command).*"(?:type-?check|check-types|tsc)"/i, fix: /\btsc\b|type-?check|check[:-]types/ },
    { error: /(?:script|command).*"lint"/i, fix: /\b(?:eslint|biome|oxlint)\b/ },
    { error: /(?:script|command).*"test"/i, fix: /\b(?:vitest|jest|mocha)\b/ },
    { error: /ERESOLVE/, fix: /--legacy-peer-deps/ },
    { error: /heap out of memory|ERR_OSSL|envelope routines/, fix: /^NODE_OPTIONS=/ },
    { error: /unsupported engine|engine "node"|requires node/i, fix: /\b(?:nvm|fnm|volta) / },
    {
      error:
        /prisma generate|\.prisma\/client|@prisma\/client|Prisma(?:Client)?Initialization|\bP(?:2021|2022|3\d{3})\b/,
      fix: /\bprisma (?:generate|migrate|db)\b/,
    },
    { error: /Executable doesn't exist|browserType\.launch/, fix: /\bplaywright install\b/ },
  ],
  libraryFolders: ["node_modules"],
  lacksDependency: ["cannot find module", "cannot find package", 'could not resolve "'],
  leads: [
    { has: "ERR_PNPM_", from: /^\[?ERR_PNPM_\w+\]?\s+(?=\S)/ },
    { has: "Error] ", from: /^\[(\w*Error)\] /, to: "$1: " },
  ],
  assertions: [
    { has: "expect(", line: /^(?:\w*[Ee]rror: )?expect\(/ },
    { has: "operator: ", line: /^operator: \w+$/ },
  ],
};
