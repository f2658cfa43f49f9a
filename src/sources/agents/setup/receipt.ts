import { rmSync } from "node:fs";
import { FORMAT_VERSION } from "../../../store/layout.ts";
import { parseObject, readIfPresent, replaceFile } from "../../../support/files.ts";
import { hash64 } from "../../../support/hash.ts";
import { countOf, fieldsOf } from "../payload.ts";
import type { Before } from "./hook-file.ts";

/** What `setup` found, so that `--remove` can put it back. It holds none of the user's settings. */
export interface Receipt extends Before {
  /** The file's text if it was only white space, null if there was no file, and absent otherwise. */
  empty?: string | null;
  /** How many folders were made for the file. */
  folders: number;
}

function pathOf(store: string, file: string): string {
  return `${store}/setup/${hash64(file)}.json`;
}

function isBlank(value: unknown): value is string {
  return typeof value === "string" && value.trim() === "";
}

export function readReceipt(store: string, file: string): Receipt | undefined {
  const { v, blanks, lacked, used, empty, folders } = parseObject(readIfPresent(pathOf(store, file))?.toString()) ?? {};
  if (v !== FORMAT_VERSION) return undefined;
  return {
    blanks: Object.fromEntries(
      Object.entries(fieldsOf(blanks)).filter((entry): entry is [string, string] => isBlank(entry[1])),
    ),
    lacked: Array.isArray(lacked) ? lacked.map(String) : [],
    used: used === true,
    folders: countOf(folders) ?? 0,
    ...(empty === null || isBlank(empty) ? { empty } : {}),
  };
}

export function writeReceipt(store: string, file: string, receipt: Receipt): void {
  replaceFile(pathOf(store, file), `${JSON.stringify({ v: FORMAT_VERSION, ...receipt })}\n`);
}

export function dropReceipt(store: string, file: string): void {
  rmSync(pathOf(store, file), { force: true });
}
