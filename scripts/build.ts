// With --aot, builds the binary that is shipped. Without, one that takes a tenth of the time to build and starts slower.
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { readIfPresent } from "../src/support/files.ts";
import { compile, ROOT, writeWhole } from "./compile.ts";

const BINARY = `${ROOT}/dist/borg`;
const LIBRARY = `${ROOT}/dist/library.js`;
/** The hash of what a shipped binary was built from. install.sh takes no binary without it. */
const STAMP = `${BINARY}.inputs`;
const INPUTS = ["src/**", "scripts/*.ts", "package*.json", "tsconfig.json"];

function hashOfInputs(): string {
  const hasher = new Bun.SHA256().update(`${Bun.revision} ${process.platform} ${process.arch}`);
  for (const path of INPUTS.flatMap((pattern) => [...new Bun.Glob(pattern).scanSync(ROOT)]).sort())
    hasher.update(`\0${path}\0`).update(readFileSync(`${ROOT}/${path}`));
  return hasher.digest("hex");
}

const { aot } = parseArgs({ options: { aot: { type: "boolean", default: false } } }).values;
const inputs = hashOfInputs();
if (readIfPresent(STAMP)?.toString() !== inputs || ![BINARY, LIBRARY].every((path) => existsSync(path))) {
  rmSync(STAMP, { force: true });
  await compile(BINARY, aot);
  // Deno and Node run no TypeScript from under node_modules.
  await Bun.build({
    entrypoints: [`${ROOT}/src/library.ts`],
    outdir: `${ROOT}/dist`,
    target: "node",
    packages: "external",
  });
  if (aot) writeFileSync(STAMP, inputs);
} else writeWhole(BINARY, BINARY);
