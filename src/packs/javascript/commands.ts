import type { Commands, Tool, Verb } from "../tool.ts";

const project = { manifests: "package.json", climbs: true, reads: "NODE_ NPM_CONFIG_ npm_config_ CI TZ" } as const;

/** The flags of the usual test runners, which also reach them through `npm test --`. */
const javascriptTests: Tool = {
  ...project,
  role: "test",
  operands: "selection",
  work:
    "--mode= --browser= --retry= --retries= --hookTimeout= --workers= --repeat-each= --seed= --tsconfig= " +
    "--preload= " +
    "-c= -r= --config= --env= --environment= --require= --import= --timeout= --testTimeout= --maxWorkers= --pool= --loader= --experimental-loader= --conditions=",
  quiet:
    "--outputFile= --output= --trace= --max-failures= --coverage-reporter= --coverage-dir= --last-failed " +
    "--only-failures " +
    "--bail --run --ci --reporter= --reporters= --test-reporter= --coverage --json --onlyFailures --no-watch",
  filters:
    "--only-changed --only --lastCommit --findRelatedTests --changedFilesWithAncestor --changedSince= " +
    "--ignoreProjects= --tagsFilter= --test-list= --test-list-invert= --path-ignore-patterns= --related= " +
    "--dir= " +
    "-t= -g= -o --grep= --filter= --testNamePattern= --test-name-pattern= --testPathPattern= --testPathPatterns= " +
    "--testPathIgnorePatterns= --exclude= --project= --selectProjects= --shard= --onlyChanged --changed --test-only " +
    "-f= --fgrep= --grep-invert= --ignore= --spec= --test-skip-pattern= --test-shard= --testMatch= --testRegex=",
  forcing:
    "--pass-on-failing-test-suite --testFailureExitCode= --allowOnly " +
    "-u --update --test-update-snapshots --ignore-snapshots --pass-with-no-tests --dangerouslyIgnoreUnhandledErrors",
  idle: "--listTags --listTests --showConfig --list --clearCache --no-run",
  watch: "--watchAll --ui",
};

const install: Verb = {
  work: "--registry= --omit= --include= --cache= --tag=",
  quiet: "--no-audit --no-fund --no-progress -D -E -S --save --save-dev --save-exact --dev",
  forcing: "-f --package-lock-only --lockfile-only --no-strict-ssl --strict-ssl=false*",
};

const packageManager: Tool = {
  ...project,
  role: "package",
  as: "npm",
  scripts: { tests: javascriptTests, files: /\.[cm]?[jt]sx?$/, runtime: "node" },
  quiet: "-s --loglevel=",
  forcing: "--if-present",
  filters: "-w= --workspace= --filter= -F=",
  chdir: "--prefix= --cwd= -C= --dir=",
  verbs: {
    "install i add": install,
    ci: install,
    "test t": javascriptTests,
    "run run-script": { as: "" },
    "audit outdated ls list view info why explain whoami doctor fund root bin prefix pm ping query licenses get help search":
      { role: "look" },
    "uninstall remove rm": {},
    "update upgrade up": {},
    "rebuild link prune dedupe publish pack init create cache config set login version": { as: "=" },
  },
};

export const commands: Commands = {
  tools: {
    npm: packageManager,
    pnpm: {
      ...packageManager,
      filters: "--filter= -F= --filter-prod= --test-pattern=",
      work: "-w --workspace-root --store-dir= --lockfile-dir= --modules-dir= --workspace-concurrency=",
      quiet: "-s --loglevel= --reporter= --network-concurrency= --child-concurrency=",
    },
    yarn: { ...packageManager, bare: "install" },
    bun: {
      ...packageManager,
      verbs: {
        ...packageManager.verbs,
        "test t": { ...javascriptTests, as: "bun test" },
        build: { as: "bun build" },
        "-e --eval -p --print": { role: "look", as: "node" },
      },
    },
    deno: {
      ...project,
      role: "script",
      manifests: "deno.json deno.jsonc package.json",
      reads: "DENO_",
      verbs: {
        test: javascriptTests,
        "lint check fmt": { as: "=", role: "lint", operands: "selection" },
        "install add cache": { role: "package" },
        task: { role: "build", operands: "targets" },
      },
    },
    jest: { ...javascriptTests, quiet: `${javascriptTests.quiet} -b -w=` },
    "mocha ava tap jasmine": { ...javascriptTests, watch: "-w" },
    vitest: {
      ...javascriptTests,
      watch: "-w --ui",
      verbs: { "run watch dev": { as: "" }, related: { as: "=" }, list: { role: "look" } },
    },
    "playwright cypress": { ...javascriptTests, verbs: { test: { as: "" }, install: { role: "package" } } },
    "tsc vue-tsc": {
      ...project,
      role: "build",
      checksWith: "--noEmit",
      quiet: "--pretty --noEmit",
      chdir: "-p= --project=",
      work: "--target= --module= --lib= --moduleResolution=",
      forcing: "--noCheck",
      idle: "--showConfig --listFilesOnly --init",
      watch: "-w",
    },
    "eslint prettier stylelint oxlint": {
      quiet: "-f= --format= -o= --output-file=",
      work: "-c= --config= --ext=",
      ...project,
      role: "lint",
      operands: "selection",
      filters: "--ignore-pattern=",
      forcing: "--pass-on-no-patterns --max-warnings= --rule= --no-error-on-unmatched-pattern --suppress-all",
      idle: "--fix-dry-run --print-config= --env-info",
    },
    biome: { ...project, role: "lint", operands: "selection", verbs: {}, filters: "--only= --changed --staged" },
    "vite next nuxt astro ng webpack rollup esbuild turbo nx": {
      ...project,
      role: "build",
      operands: "targets",
      work: "--mode= --config= -c=",
      filters: "--filter=",
      watch: "-w",
    },
  },
  launchers: [
    ...["safe-chain", "sfw"].map((words) => ({ words, neutral: true as const, guard: true as const })),
    { words: "volta run", values: "--node --npm --yarn" },
    { words: "fnm exec", values: "--using" },
    { words: "npx", values: "-p --package" },
    ...["bunx", "bun x", "pnpx", "pnpm exec", "pnpm dlx", "npm exec", "yarn exec", "yarn dlx"].map((words) => ({
      words,
    })),
    { words: "corepack" },
    { words: "cross-env" },
  ],
  interpreters: {
    "node nodejs tsx ts-node": {
      inline: "-e -p --eval --print",
      work: "-r= --require= --import=",
      forcing: "-T --transpile-only --transpileOnly --unhandled-rejections=none* --unhandled-rejections=warn*",
      idle: "-c --check -h -v",
      reads: "NODE_",
      modes: { "--test": javascriptTests },
    },
  },
  flagVariables: {
    NODE_OPTIONS: "node --test",
    "MOCHA_OPTIONS JEST_OPTIONS JEST_ARGS": "jest",
  },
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
  lockfiles: [
    "package-lock.json",
    "npm-shrinkwrap.json",
    "yarn.lock",
    "pnpm-lock.yaml",
    "bun.lock",
    "bun.lockb",
    "deno.lock",
  ],
  runners: "npm npx yarn pnpm bun deno jest vitest tsc",
  commonWords: "node npm",
  prompts: "node",
  projectDefined: "npm run",
  ownFolders: ["node_modules/.bin/"],
  incidentalVariables:
    "INIT_CWD FNM_MULTISHELL_PATH NODE_DEBUG NODE_NO_WARNINGS NVM_BIN NVM_INC NVM_CD_FLAGS " +
    "npm_lifecycle_* npm_package_* npm_command",
  forcingVariables:
    "HUSKY_SKIP_HOOKS TS_NODE_TRANSPILE_ONLY TSC_COMPILE_ON_ERROR DISABLE_ESLINT_PLUGIN NPM_CONFIG_FORCE " +
    "NPM_CONFIG_IGNORE_SCRIPTS NPM_CONFIG_IF_PRESENT",
  checkVariables: "HUSKY NODE_TLS_REJECT_UNAUTHORIZED NPM_CONFIG_STRICT_SSL",
};
