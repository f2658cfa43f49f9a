import { parseObject, readIfPresent, replaceFile } from "../support/files.ts";
import { FORMAT_VERSION, paths } from "./layout.ts";

/** When a repository's records were forgotten, all at once and by key, so that `learn` does not bring them back. */
export interface Forgotten {
  all: number;
  keys: Record<string, number>;
}

export function readForgotten(home: string, repo: string): Forgotten {
  const { all, keys } = parseObject(readIfPresent(paths.forgotten(home, repo))?.toString()) ?? {};
  return { all: Number(all) || 0, keys: { ...(keys as Forgotten["keys"] | undefined) } };
}

/** Without keys, everything. */
export function noteForgotten(home: string, repo: string, keys?: string[]): void {
  const old = readForgotten(home, repo);
  const now = Date.now();
  const noted = keys
    ? { ...old, keys: { ...old.keys, ...Object.fromEntries(keys.map((key) => [key, now])) } }
    : { all: now };
  replaceFile(paths.forgotten(home, repo), JSON.stringify({ v: FORMAT_VERSION, ...noted }));
}
