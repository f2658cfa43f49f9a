import { renameSync } from "node:fs";
import { dirname, resolve } from "node:path";

export const ROOT = resolve(import.meta.dir, "..");

const FLAGS = [
  ...["--compile", "--bytecode", "--minify", "--format=esm", "--splitting", "--trim-locales=en"],
  // Otherwise a project's .env would leak into the command, and its bunfig.toml would run code.
  ...["--no-compile-autoload-dotenv", "--no-compile-autoload-bunfig"],
  // With any built-in argument, Bun also starts in a directory that has been deleted.
  "--compile-exec-argv=--no-install",
];

/** Another platform, and the path of Bun's build for it. */
export interface Foreign {
  platform: string;
  runtime: string;
}

/** Compiles the binary. It replaces an earlier one at once, which may be running. */
export function compile(outfile: string, foreign?: Foreign): void {
  const draft = `${dirname(outfile)}/.draft-${process.pid}`;
  const target = foreign ? [`--target=bun-${foreign.platform}`, `--compile-executable-path=${foreign.runtime}`] : [];
  const argv = [process.execPath, "build", ...FLAGS, ...target, "src/main.ts", "--outfile", draft];
  const { success, stderr } = Bun.spawnSync(argv, { cwd: ROOT });
  if (!success) throw new Error(stderr.toString());
  renameSync(draft, outfile);
}
