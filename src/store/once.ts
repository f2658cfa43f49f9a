import { existsSync } from "node:fs";
import { replaceFile } from "../support/files.ts";
import { paths } from "./layout.ts";

/** True only the first time that it is asked about something to be said. In a read-only store, that is never. */
export function isNews(store: string, name: string): boolean {
  const path = paths.said(store, name);
  try {
    if (existsSync(path)) return false;
    replaceFile(path, "");
    return true;
  } catch {
    return false;
  }
}
