import { linkSync, rmSync } from "node:fs";
import { errorCode, readIfPresent, replaceFile } from "../support/files.ts";
import { hash64 } from "../support/hash.ts";
import { paths } from "./layout.ts";

function loadKey(home: string): string {
  const path = paths.key(home);
  const existing = readIfPresent(path);
  if (existing) return existing.toString("latin1");
  const draft = `${path}.${process.pid}`;
  replaceFile(draft, crypto.randomUUID());
  try {
    // Unlike a rename, a link fails if another process was first.
    linkSync(draft, path);
  } catch (fault) {
    if (errorCode(fault) !== "EEXIST") replaceFile(path, readIfPresent(draft) ?? "");
  } finally {
    rmSync(draft, { force: true });
  }
  return loadKey(home);
}

/** A hash under this store's random key. It is short on purpose: enough to see a change, too little to reverse. */
export function keyedPrint(home: string): (text: string) => string {
  let key: string | undefined;
  return (text) => {
    key ??= loadKey(home);
    return hash64(`${key}\0${text}`).slice(0, 8);
  };
}
