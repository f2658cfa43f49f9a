import { accessSync, constants, statSync } from "node:fs";
import { resolve } from "node:path";

function isProgram(path: string): boolean {
  try {
    if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return false;
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

/** The file that a shell in `dir` would run for this word. Links are not followed. */
export function programFile(word: string, dir: string): string | undefined {
  const folders = word.includes("/") ? [""] : (process.env.PATH ?? "").split(":");
  return folders.map((folder) => resolve(dir, folder, word)).find(isProgram);
}
