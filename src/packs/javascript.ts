import type { Pack } from "./pack.ts";

export const javascript: Pack = {
  sources:
    ".js .jsx .mjs .cjs .ts .tsx .mts .cts .vue .svelte .astro .css .scss .sass .less .html .graphql .prisma package.json tsconfig.json jsconfig.json biome.json deno.json .babelrc .eslintrc .eslintrc.json .prettierrc .prettierignore .nvmrc .node-version",
  routines: () => [
    {
      commands:
        "npm install, npm i, npm ci, npm rebuild, pnpm install, pnpm i, pnpm rebuild, yarn, yarn install, bun install, bun i, deno install",
      words:
        "--legacy-peer-deps --frozen-lockfile --no-frozen-lockfile --immutable --prefer-offline --offline --ignore-scripts --no-audit --no-fund --no-progress --silent --quiet --include=* --omit=* --loglevel=* -r --recursive",
      installs: true,
    },
    {
      commands: "npm run build, pnpm build, pnpm run build, yarn build, yarn run build, bun run build",
      words: "--silent -s",
    },
    { commands: "tsc, npx tsc", words: "-b --build" },
  ],
  trailers: [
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
  lockfiles: [
    "package-lock.json",
    "npm-shrinkwrap.json",
    "yarn.lock",
    "pnpm-lock.yaml",
    "bun.lock",
    "bun.lockb",
    "deno.lock",
  ],
};
