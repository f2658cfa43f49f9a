import { existsSync, readFileSync, statSync } from "node:fs";

const NAMES = [".env", ".env.local"];
const LIMIT = 64 * 1024;
/** A plain word, as in `POSTGRES_PASSWORD=shop`, is also the project's name, and must stay readable. */
const PLAIN_WORD = /^[^=\n]*= ?["']?[A-Za-z_-]{0,15}["']?\r?$/gm;

function textOf(path: string): string {
  try {
    // Password managers put a named pipe here, whose one reading is the command's.
    const stats = statSync(path);
    return stats.isFile() && stats.size <= LIMIT ? readFileSync(path, "utf8").replace(PLAIN_WORD, "") : "";
  } catch {
    return "";
  }
}

/** The settings that a command may load for itself. They are read only to mask their secrets. */
export function dotenvText(root: string): string {
  return NAMES.map((name) => (existsSync(`${root}/${name}`) ? textOf(`${root}/${name}`) : "")).join("\n");
}
