import fs from "node:fs";
import { dirname, resolve } from "node:path";
import {
  errorCode,
  giveToFolderOwner,
  ifPresent,
  makeFolder,
  readIfPresent,
  replaceFile,
} from "../../../support/files.ts";
import { Refusal, reasonOf } from "../../../support/refusal.ts";

const BOM = "\ufeff";
const MOST_LINKS = 40;

/** Someone else's file, which must keep everything but the change that was asked for. */
export interface SettingsFile {
  path: string;
  /** Undefined if there is no file. */
  text: string | undefined;
  /** The byte order mark that it starts with, if any. */
  mark: string;
}

export function readSettingsFile(path: string): SettingsFile {
  try {
    const bytes = readIfPresent(path);
    const whole = bytes?.toString();
    // Anything else could not be written back unchanged.
    if (bytes && (bytes.includes(0) || !bytes.equals(Buffer.from(whole ?? "")))) throw new Error("it is not UTF-8");
    const mark = whole?.startsWith(BOM) ? BOM : "";
    return { path, text: whole?.slice(mark.length), mark };
  } catch (fault) {
    throw new Refusal(`cannot read ${path}: ${reasonOf(fault)}. It was left as it is`);
  }
}

/** Where a link leads, even if nothing is there yet. */
function targetOf(path: string): string {
  let target = path;
  for (let left = MOST_LINKS; left > 0 && ifPresent(() => fs.lstatSync(target))?.isSymbolicLink(); left--) {
    target = resolve(fs.realpathSync(dirname(target)), fs.readlinkSync(target));
  }
  return target;
}

function changing<Result>(path: string, change: (target: string) => Result): Result {
  try {
    return change(targetOf(path));
  } catch (fault) {
    const sandbox = ["EACCES", "EPERM", "EROFS"].includes(errorCode(fault) ?? "");
    const remedy = sandbox ? "; an agent's sandbox protects its settings, so run this in a terminal of your own" : "";
    throw new Refusal(`cannot change ${path}: ${reasonOf(fault)}${remedy}`);
  }
}

/** Returns how many folders had to be made for it. */
export function writeSettingsFile({ path, mark }: SettingsFile, text: string): number {
  return changing(path, (target) => {
    let made = 0;
    for (let folder = dirname(target); !fs.existsSync(folder); folder = dirname(folder)) made++;
    makeFolder(dirname(target), 0o777);
    const old = ifPresent(() => fs.statSync(target));
    if (old) fs.accessSync(target, fs.constants.W_OK);
    // A replacement would lose other names and another owner.
    if (!old || old.nlink > 1 || old.uid !== process.getuid?.()) fs.writeFileSync(target, mark + text);
    else {
      replaceFile(target, mark + text, { durable: true });
      fs.chmodSync(target, old.mode);
    }
    if (!old) giveToFolderOwner(target);
    return made;
  });
}

/** Removes the file, and so many of the folders above it if they are empty. */
export function removeSettingsFile({ path }: SettingsFile, folders: number): void {
  changing(path, (target) => {
    fs.rmSync(target);
    for (let left = folders, folder = dirname(target); left > 0; left--, folder = dirname(folder)) {
      if (fs.readdirSync(folder).length > 0) break;
      fs.rmdirSync(folder);
    }
  });
}
