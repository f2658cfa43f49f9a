import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { writeDeafRuntime } from "./deaf-runtime.ts";
import { wholeChunks } from "./whole-chunks.ts";

export const ROOT = resolve(import.meta.dir, "..");

/** Where the paths that people wait for start: every run, a run that recalls or learns, an agent's hook, and a new shell. */
const HOT = [
  "src/main.ts",
  "src/sources/wrapper/jobs.ts",
  "src/sources/wrapper/observer.ts",
  "src/cli/commands/hook.ts",
  "src/cli/commands/init.ts",
  "src/sources/agents/hook/feed.ts",
];

/** Leaves out Bun's own tools. Leaving out locales too would save 6 MB, and add 0.5 ms. Bun's types lack this option. */
const TRIM = { trim: true };

/** Another platform, and the path of Bun's build for it. */
export interface Foreign {
  target: Bun.Build.CompileTarget;
  executablePath: string;
}

/** Compiles the binary. It replaces an earlier one at once, which may be running. */
export async function compile(outfile: string, foreign?: Foreign): Promise<void> {
  // The file's name is built in, so a draft has a folder of its own.
  const folder = `${dirname(outfile)}/.draft-${process.pid}`;
  const draft = `${folder}/borg`;
  const executablePath = `${folder}/bun`;
  mkdirSync(folder, { recursive: true });
  writeDeafRuntime(foreign?.executablePath ?? process.execPath, executablePath);
  await Bun.build({
    entrypoints: [`${ROOT}/src/main.ts`],
    plugins: [wholeChunks(HOT.map((path) => `${ROOT}/${path}`))],
    format: "esm",
    splitting: true,
    minify: true,
    bytecode: true,
    compile: {
      ...foreign,
      executablePath,
      outfile: draft,
      ...TRIM,
      // Most runs are over before compiling hot code could pay.
      jitPolicy: 20,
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
  rmSync(folder, { recursive: true });
}
