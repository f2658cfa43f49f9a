import { lstatSync, readFileSync, readlinkSync } from "node:fs";
import type { Mask } from "../secrets/mask.ts";
import { isSecretName } from "../secrets/names.ts";
import { baseName } from "../support/base-name.ts";
import { ifPresent } from "../support/files.ts";
import { onDisk } from "./file-names.ts";

/** Larger files are compared by size and time, and have no patch. */
export const READ_LIMIT = 1024 * 1024;

/** Files that hold little but secrets: their contents are never kept, masked or not. */
const PRIVATE_FILE =
  /(?:^|\/)(?:\.env(?!\.(?:example|sample|template))[^/]*|\.(?:npm|net|pypi)rc|\.pgpass|\.htpasswd|id_[a-z0-9]+|(?:credentials|secrets?)(?:\.(?:json|ya?ml|toml|ini))?)$|\.(?:pem|key|p12|pfx|env|tfvars|tfstate)$|\.local\.[^/]+$/;
/** Plain text named for the secret in it, as `token.txt` and `db_password` are and `token.py` is not. */
const SECRET_FILE_NAME = /(?:pass(?:word|wd|phrase)?|pwd?|secret|token|key|cred(?:ential)?)s?(?:\.txt)?$/i;
const IN_SECRETS_FOLDER = /(?:^|\/)\.?secrets\/[^/.]+(?:\.txt)?$/;

export interface FileState {
  /** As git writes it: 100644, 100755, 120000 for a link, 160000 for a submodule. */
  mode: string;
  size: number;
  /** When its contents or mode last changed. Unlike the modification time, no tool can set it back. */
  changed: number;
}

/** A file's text with its secrets masked. */
export interface Copy {
  text: string;
  masked: boolean;
}

/** Null if there is no such file. */
export function stateOf(path: string): FileState | null {
  const stats = ifPresent(() => lstatSync(onDisk(path)));
  if (!stats) return null;
  const mode = stats.isSymbolicLink()
    ? "120000"
    : !stats.isFile()
      ? "160000"
      : stats.mode & 0o100
        ? "100755"
        : "100644";
  // Deno gives the change time in whole seconds. A write within that second has a finer time of its own.
  const isCoarse = Math.floor(stats.mtimeMs / 1000) * 1000 === stats.ctimeMs;
  return { mode, size: stats.size, changed: isCoarse ? stats.mtimeMs : stats.ctimeMs };
}

/** A file's bytes as git would store them. Undefined if it is too large, or cannot be read. */
export function bytesOf(path: string, { mode, size }: FileState): Buffer | undefined {
  if (mode === "160000" || size > READ_LIMIT) return undefined;
  try {
    return mode === "120000" ? readlinkSync(onDisk(path), "buffer") : readFileSync(onDisk(path));
  } catch {
    return undefined;
  }
}

/** Such a file holds its secret bare, with no name beside it for a mask to go by. */
function isBareSecret(path: string, text: string): boolean {
  if (text.startsWith("#!")) return false;
  const name = baseName(path);
  return IN_SECRETS_FOLDER.test(path) || (SECRET_FILE_NAME.test(name) && isSecretName(name.replace(/\.txt$/, "")));
}

/** Undefined for what may not be kept, and for what is not text. */
export function copyOf(path: string, bytes: Buffer | undefined, mask: Mask): Copy | undefined {
  if (!bytes || bytes.includes(0) || PRIVATE_FILE.test(path)) return undefined;
  const raw = bytes.toString();
  if (raw.includes("\ufffd") || isBareSecret(path, raw)) return undefined;
  const text = mask(raw);
  return { text, masked: text !== raw };
}
