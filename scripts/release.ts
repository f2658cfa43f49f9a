import { copyFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, resolve } from "node:path";
import { parseArgs } from "node:util";
import { VERSION } from "../src/cli/version.ts";
import { compile, ROOT } from "./compile.ts";

/** Each platform, and the npm package that holds Bun's build for it. */
const RUNTIMES: Record<string, string> = {
  "linux-x64": "@oven/bun-linux-x64",
  "linux-arm64": "@oven/bun-linux-aarch64",
  "darwin-x64": "@oven/bun-darwin-x64",
  "darwin-arm64": "@oven/bun-darwin-aarch64",
};
const SHIPPED = ["install.sh", "README.md", "LICENSE", "man/borg.1"];

function run(argv: string[], cwd: string): string {
  // macOS's tar would add a file of attributes for each file.
  const { success, stdout, stderr } = Bun.spawnSync(argv, { cwd, env: { ...process.env, COPYFILE_DISABLE: "1" } });
  if (!success) throw new Error(`${argv.join(" ")}: ${stderr}`);
  return stdout.toString().trim();
}

function writeChecksums(folder: string, names: string[]): void {
  const lines = names.map((name) => `${Bun.SHA256.hash(readFileSync(`${folder}/${name}`), "hex")}  ${name}\n`);
  writeFileSync(`${folder}/SHA256SUMS`, lines.join(""));
}

function fetchRuntime(platform: string, scratch: string): string {
  run(["tar", "-xzf", run(["npm", "pack", "-s", `${RUNTIMES[platform]}@${Bun.version}`], scratch)], scratch);
  return `${scratch}/package/bin/bun`;
}

async function buildArchive(platform: string, out: string, scratch: string): Promise<string> {
  const name = `borg-${VERSION}-${platform}`;
  const folder = `${scratch}/${name}`;
  for (const file of SHIPPED) {
    mkdirSync(dirname(`${folder}/${file}`), { recursive: true });
    copyFileSync(`${ROOT}/${file}`, `${folder}/${file}`);
  }
  const native = platform === `${process.platform}-${process.arch}`;
  const target = `bun-${platform}` as Bun.Build.CompileTarget;
  const foreign = native ? undefined : { target, executablePath: fetchRuntime(platform, scratch) };
  await compile(`${folder}/borg`, foreign);
  writeChecksums(folder, ["borg"]);
  run(["tar", "-czf", `${out}/${name}.tar.gz`, name], scratch);
  const megabytes = (path: string): string => `${(statSync(path).size / 1e6).toFixed(0)} MB`;
  console.log(`${name}.tar.gz  ${megabytes(`${out}/${name}.tar.gz`)}, binary ${megabytes(`${folder}/borg`)}`);
  return `${name}.tar.gz`;
}

const { values, positionals } = parseArgs({ options: { out: { type: "string" } }, allowPositionals: true });
const platforms = positionals.length > 0 ? positionals : Object.keys(RUNTIMES);
const unknown = platforms.find((platform) => !Object.hasOwn(RUNTIMES, platform));
if (unknown) {
  console.error(`no platform "${unknown}"; there are ${Object.keys(RUNTIMES).join(", ")}`);
  process.exit(2);
}
const out = resolve(values.out ?? `${ROOT}/dist/release`);
const scratch = mkdtempSync(`${tmpdir()}/borg-release-`);
try {
  mkdirSync(out, { recursive: true });
  writeChecksums(out, await Array.fromAsync(platforms, (platform) => buildArchive(platform, out, scratch)));
  copyFileSync(`${ROOT}/install.sh`, `${out}/install.sh`);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
