import fs from "node:fs";
import { dirname, resolve } from "node:path";
import { errorCode, ifPresent, makeFolder, readIfPresent, replaceFile, withFile } from "./files.ts";
import { Refusal, reasonOf } from "./refusal.ts";

const BOM = "\ufeff";
const MOST_LINKS = 40;
const DENIED = ["EACCES", "EPERM", "EROFS"];

/** A text file of the user's, which must keep everything but the change that was asked for. */
export interface UserFile {
  path: string;
  /** Undefined if there is no file. */
  text: string | undefined;
  /** The byte order mark that it starts with, if any. */
  mark: string;
}

export function readUserFile(path: string): UserFile {
  try {
    const bytes = readIfPresent(path);
    // Anything but UTF-8 could not be written back unchanged.
    const whole = bytes && new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
    const mark = whole?.startsWith(BOM) ? BOM : "";
    return { path, text: whole?.slice(mark.length), mark };
  } catch (fault) {
    const reason = fault instanceof TypeError ? "it is not UTF-8" : reasonOf(fault);
    throw new Refusal(`cannot read ${path}: ${reason}. It was left as it is`);
  }
}

/** Where a link leads, even if nothing is there yet. */
export function targetOf(path: string): string {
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
    const remedy = DENIED.includes(errorCode(fault) ?? "")
      ? "; make it writable, or if an agent's sandbox protects it, run this in a terminal of your own"
      : "";
    throw new Refusal(`cannot change ${path}: ${reasonOf(fault)}${remedy}. It was left as it is`);
  }
}

function writeAt(fd: number, bytes: Uint8Array, position: number): void {
  for (let done = 0; done < bytes.length; ) done += fs.writeSync(fd, bytes, done, bytes.length - done, position + done);
}

/**
 * Changes a file under all its names. It first grows by blank lines, so a full disk stops the work before any old byte
 * is touched, and a kill between two writes leaves the old text or the new one.
 */
function overwrite(target: string, bytes: Uint8Array): void {
  withFile(target, "r+", 0, (fd) => {
    const old = fs.readFileSync(fd);
    const padded = Buffer.alloc(Math.max(old.length, bytes.length), "\n");
    try {
      writeAt(fd, padded.subarray(old.length), old.length);
      fs.fsyncSync(fd);
      padded.set(bytes);
      writeAt(fd, padded, 0);
      fs.ftruncateSync(fd, bytes.length);
      fs.fsyncSync(fd);
    } catch (fault) {
      fs.ftruncateSync(fd, old.length);
      if (!fs.readFileSync(target).equals(old)) writeAt(fd, old, 0);
      throw fault;
    }
  });
}

/** Thrown to stop a replacement that would lose the file's other names, its owner or its group. */
const KEEP_THE_FILE = new Error("the file must be changed in place");

function replaceExisting(target: string, bytes: Uint8Array, old: fs.Stats): void {
  if (!old.isFile()) throw new Error("it is not a regular file");
  fs.accessSync(target, fs.constants.W_OK);
  function confirm(temporary: string): void {
    const { uid, gid } = fs.statSync(temporary);
    if (old.nlink > 1 || uid !== old.uid || gid !== old.gid) throw KEEP_THE_FILE;
    fs.chmodSync(temporary, old.mode);
  }
  try {
    // Even where it is dropped, the copy shows that there is room: btrfs and APFS need some to overwrite.
    replaceFile(target, bytes, { durable: true, confirm });
  } catch (fault) {
    // The folder may be closed to us, or the file mounted on its own, as in a container.
    if (fault !== KEEP_THE_FILE && ![...DENIED, "EBUSY"].includes(errorCode(fault) ?? "")) throw fault;
    overwrite(target, bytes);
  }
}

/**
 * Replaces a user's file whole, or refuses and leaves it alone. Its links, owner and mode stay.
 * Returns how many folders had to be made for it.
 */
export function writeUserFile({ path, mark }: Pick<UserFile, "path" | "mark">, text: string | Uint8Array): number {
  const bytes = Buffer.concat([Buffer.from(mark), Buffer.from(text)]);
  return changing(path, (target) => {
    let made = 0;
    for (let folder = dirname(target); !fs.existsSync(folder); folder = dirname(folder)) made++;
    makeFolder(dirname(target), 0o777);
    const old = ifPresent(() => fs.statSync(target));
    if (old) replaceExisting(target, bytes, old);
    else replaceFile(target, bytes, { durable: true, mode: 0o666 });
    return made;
  });
}

/** Removes the file, and so many of the folders above it if they are empty. */
export function removeUserFile({ path }: UserFile, folders: number): void {
  changing(path, (target) => {
    fs.rmSync(target);
    for (let left = folders, folder = dirname(target); left > 0; left--, folder = dirname(folder)) {
      if (fs.readdirSync(folder).length > 0) break;
      fs.rmdirSync(folder);
    }
  });
}
