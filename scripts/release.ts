// Packs the built binary. Machine code is only compiled for the platform that builds, so each packs its own.
import {
  copyFileSync,
  cpSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { VERSION } from "../src/cli/version.ts";
import { ROOT } from "./compile.ts";

const SHIPPED = ["install.sh", "README.md", "LICENSE", "man/borg.1"];

function writeChecksums(folder: string, names: string[]): void {
  const lines = names.map((name) => `${Bun.SHA256.hash(readFileSync(`${folder}/${name}`), "hex")}  ${name}\n`);
  writeFileSync(`${folder}/SHA256SUMS`, lines.join(""));
}

const out = resolve(parseArgs({ options: { out: { type: "string" } } }).values.out ?? `${ROOT}/dist/release`);
const name = `borg-${VERSION}-${process.platform}-${process.arch}`;
const scratch = mkdtempSync(`${tmpdir()}/borg-release-`);
try {
  const folder = `${scratch}/${name}`;
  for (const file of SHIPPED) cpSync(`${ROOT}/${file}`, `${folder}/${file}`);
  copyFileSync(`${ROOT}/dist/borg`, `${folder}/borg`);
  writeChecksums(folder, ["borg"]);
  mkdirSync(out, { recursive: true });
  // macOS's tar would add a file of attributes for each file.
  await Bun.$`COPYFILE_DISABLE=1 tar -czf ${out}/${name}.tar.gz -C ${scratch} ${name}`;
  writeChecksums(
    out,
    readdirSync(out)
      .filter((file) => file.endsWith(".tar.gz"))
      .sort(),
  );
  copyFileSync(`${ROOT}/install.sh`, `${out}/install.sh`);
  console.log(`${out}/${name}.tar.gz`);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
