import { readdirSync, readFileSync, statSync } from "node:fs";
import { basename } from "node:path";
import { isSecretName } from "../secrets/names.ts";

/** The values in a template are examples. */
const SETTINGS_FILE = /^(?!.*(?:example|sample|template|dist))(?:\.env(?:rc|\..+)?|.+\.env)$/;
const LIMIT = 64 * 1024;
const MOST_FILES = 16;
const PLAIN_SETTING = /^(?:export )?([^=\n]*?) ?= ?["']?([A-Za-z_-]*)["']?\r?$/gm;

function textOf(path: string): string {
  try {
    // Password managers put a named pipe here, whose one reading is the command's.
    const stats = statSync(path);
    return stats.isFile() && stats.size <= LIMIT ? readFileSync(path, "utf8") : "";
  } catch {
    return "";
  }
}

function settingsFiles(folder: string): string[] {
  try {
    return readdirSync(folder).filter((name) => name.includes(".env") && SETTINGS_FILE.test(name));
  } catch {
    return [];
  }
}

/** A password that is also the project's or the user's name, as in `POSTGRES_PASSWORD=shop`, must stay readable. */
function withoutNames(text: string, folder: string): string {
  const open = Array.from(text.matchAll(PLAIN_SETTING)).filter(([, name = ""]) => !isSecretName(name));
  const names = [basename(folder), ...open.map(([, , value]) => value)];
  return text.replace(PLAIN_SETTING, (line, _, value: string) => (names.includes(value) ? "" : line));
}

/** The settings that a command in a folder may load for itself. They are read only to mask their secrets. */
export function dotenvText(folder: string): string {
  const texts = settingsFiles(folder)
    .slice(0, MOST_FILES)
    .map((name) => textOf(`${folder}/${name}`));
  return texts.length > 0 ? withoutNames(texts.join("\n"), folder) : "";
}
