import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { resolve } from "node:path";
import { writeWhole } from "../scripts/compile.ts";
import type { Stage } from "./case.ts";
import { CASES } from "./cases.ts";
import { Scene } from "./scene.ts";

const built = resolve(process.env.BORG_BINARY ?? `${import.meta.dir}/../dist/borg`);
const asked = process.argv.slice(2);
const unknown = asked.find((name) => !Object.hasOwn(CASES, name));
if (unknown) {
  console.error(`no case "${unknown}"; there are ${Object.keys(CASES).join(", ")}`);
  process.exit(2);
}

const scratch = mkdtempSync(`${tmpdir()}/borg-bench-`);
try {
  writeFileSync(`${scratch}/empty.ts`, "process.exit(0);\n");
  // How Linux has cached a file changes its start by 2 ms, so it is as newly written as the empty program.
  const binary = `${scratch}/borg`;
  writeWhole(built, binary);
  const scene = (): Scene => new Scene(scratch, binary);
  const flags = "--compile --bytecode --minify --no-compile-autoload-dotenv --no-compile-autoload-bunfig";
  const first = scene();
  first.sh(`cd '${scratch}'; '${process.execPath}' build ${flags} empty.ts --outfile empty`);
  const stage: Stage = { scene, empty: first.timed([`${scratch}/empty`]) };

  for (const [name, { what, target, needs, measure }] of Object.entries(CASES)) {
    if (asked.length > 0 && !asked.includes(name)) continue;
    if (needs && !Bun.which(needs)) {
      console.log(`${name.padEnd(14)}skipped: ${needs} is not installed`);
      continue;
    }
    const { ms, againstMs, remark, missed } = await measure(stage);
    const ratio = ms / againstMs;
    const holds = !missed && ratio <= (target ?? Number.POSITIVE_INFINITY);
    const verdict = `${target ? ` (target ${target})` : ""}${holds ? "" : " MISSED"}`;
    const times = `${ms.toFixed(1)} ms against ${againstMs.toFixed(1)} ms${remark ? `, ${remark}` : ""}`;
    console.log(`${name.padEnd(14)}${ratio.toFixed(2)}x${verdict}: ${times}; ${what}`);
    if (!holds) process.exitCode = 1;
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
