import { existsSync } from "node:fs";
import { basename, resolve } from "node:path";
import type { Machine } from "../../learning/recall/guide/machine.ts";

/** This machine, as a command that is started now finds it. */
export function thisMachine(root: string): Machine {
  const folders = (): string[] => (process.env.PATH ?? "").split(":").map((folder) => resolve(root, folder));
  return {
    shell: basename(process.env.SHELL ?? ""),
    fileOf: (program) =>
      folders()
        .map((folder) => `${folder}/${program}`)
        .find((file) => existsSync(file)),
  };
}
