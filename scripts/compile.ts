import { mkdirSync, readFileSync, rmSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { replaceFile } from "../src/support/files.ts";
import { writeDeafRuntime } from "./deaf-runtime.ts";

export const ROOT = resolve(import.meta.dir, "..");

/**
 * Replaces a binary at once, which may be running. Linux caches a file in pieces as large as it was written in, and
 * one that it holds in small pieces, like Bun's output or a file read back from the disk, starts up to 2 ms later.
 */
export function writeWhole(from: string, to: string): void {
  replaceFile(to, readFileSync(from), { mode: 0o755 });
}

/** Compiles the binary, to machine code or to bytecode. */
export async function compile(outfile: string, aot: boolean): Promise<void> {
  // The file's name is built in, so a draft has a folder of its own.
  const folder = `${dirname(outfile)}/.draft-${process.pid}`;
  const draft = `${folder}/borg`;
  const executablePath = `${folder}/bun`;
  // Bun's types lack these. `trim` leaves out Bun's own tools.
  const experimental = { aot, trim: true };
  mkdirSync(folder, { recursive: true });
  try {
    writeDeafRuntime(process.execPath, executablePath);
    await Bun.build({
      entrypoints: [`${ROOT}/src/main.ts`],
      format: "esm",
      splitting: true,
      minify: true,
      bytecode: !aot,
      compile: {
        ...experimental,
        executablePath,
        outfile: draft,
        // Otherwise a project's .env would leak into the command, and its bunfig.toml would run code.
        autoloadDotenv: false,
        autoloadBunfig: false,
        // With any built-in argument, Bun also starts in a directory that has been deleted.
        execArgv: ["--no-install"],
      },
    });
    writeWhole(draft, outfile);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
