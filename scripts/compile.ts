import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { writeDeafRuntime } from "./deaf-runtime.ts";

export const ROOT = resolve(import.meta.dir, "..");

/** Compiles the binary, to machine code or to bytecode. It replaces an earlier one at once, which may be running. */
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
    // Linux caches a file in pieces as large as it was written in. An installed copy starts 1 ms faster than Bun's output.
    writeFileSync(`${draft}.whole`, readFileSync(draft), { mode: 0o755 });
    renameSync(`${draft}.whole`, outfile);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
