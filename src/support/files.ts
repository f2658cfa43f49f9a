import {
  closeSync,
  existsSync,
  fstatSync,
  fsyncSync,
  futimesSync,
  lchownSync,
  lstatSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname } from "node:path";

const NEWLINE = 10;
const TEMPORARY = ".tmp";
const STALE_TEMPORARY_MS = 60_000;

export function errorCode(fault: unknown): string | undefined {
  return (fault as NodeJS.ErrnoException | undefined)?.code;
}

/** Runs a file operation whose target may not exist. */
export function ifPresent<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch (fault) {
    if (errorCode(fault) === "ENOENT" || errorCode(fault) === "ENOTDIR") return undefined;
    throw fault;
  }
}

export function readIfPresent(path: string): Buffer | undefined {
  return ifPresent(() => readFileSync(path));
}

export function namesIn(folder: string): string[] {
  return ifPresent(() => readdirSync(folder)) ?? [];
}

/** An object from JSON text, or undefined if the text is torn or holds something else. */
export function parseObject(text: string | undefined): Record<string, unknown> | undefined {
  try {
    const value: unknown = JSON.parse(text ?? "");
    return typeof value === "object" && value !== null && !Array.isArray(value) ? { ...value } : undefined;
  } catch {
    return undefined;
  }
}

/** What root makes in a user's folder is given to that user, who could otherwise never write it again. */
export function giveToFolderOwner(path: string): void {
  if (process.geteuid?.() !== 0) return;
  const { uid, gid } = statSync(dirname(path));
  const made = uid === 0 ? undefined : lstatSync(path, { throwIfNoEntry: false });
  // A second link could be to any file of root's.
  if (made?.uid === 0 && (made.isDirectory() || made.nlink === 1)) lchownSync(path, uid, gid);
}

export function makeFolder(folder: string, mode = 0o700): void {
  if (existsSync(folder)) return;
  makeFolder(dirname(folder), mode);
  mkdirSync(folder, { recursive: true, mode });
  giveToFolderOwner(folder);
}

export function withFile<Result>(path: string, flags: string, mode: number, use: (fd: number) => Result): Result {
  const fd = openSync(path, flags, mode);
  try {
    if (!flags.startsWith("r")) giveToFolderOwner(path);
    return use(fd);
  } finally {
    closeSync(fd);
  }
}

/** Appends whole lines in one write. A torn last line is left on a line of its own. */
export function appendLines(path: string, lines: string[]): void {
  makeFolder(dirname(path));
  withFile(path, "a+", 0o600, (fd) => {
    const { size } = fstatSync(fd);
    const last = Buffer.of(NEWLINE);
    if (size > 0) readSync(fd, last, 0, 1, size - 1);
    writeFileSync(fd, `${last[0] === NEWLINE ? "" : "\n"}${lines.join("\n")}\n`);
  });
}

interface ReplaceOptions {
  /** The change must also survive a power cut. */
  durable?: boolean;
  mode?: number;
  /** The new file's modification time. */
  time?: Date;
  /** Throws if the file must not be replaced after all. */
  confirm?(temporary: string): void;
}

export function temporaryBeside(path: string): string {
  return `${dirname(path)}/.${basename(path)}.${process.pid}-${Math.random().toString(36).slice(2)}${TEMPORARY}`;
}

/** Replaces a file at once. */
export function replaceFile(path: string, content: string | Uint8Array, options: ReplaceOptions = {}): void {
  const { durable, mode = 0o600, time, confirm } = options;
  const folder = dirname(path);
  const temporary = temporaryBeside(path);
  makeFolder(folder);
  try {
    withFile(temporary, "wx", mode, (fd) => {
      writeFileSync(fd, content);
      if (time) futimesSync(fd, time, time);
      if (durable) fsyncSync(fd);
    });
    confirm?.(temporary);
    renameSync(temporary, path);
  } catch (fault) {
    rmSync(temporary, { force: true });
    throw fault;
  }
  if (durable) withFile(folder, "r", 0, fsyncSync);
}

export function isOlderThan(path: string, ms: number): boolean {
  return Date.now() - (statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? Date.now()) > ms;
}

export function isTemporary(name: string): boolean {
  return name.endsWith(TEMPORARY);
}

/** Removes what killed writers left behind. Under the lock of `own`, any temporary of that file is such. */
export function sweepTemporaries(folder: string, own?: string): void {
  for (const name of namesIn(folder).filter(isTemporary)) {
    const stale = (own && name.startsWith(`.${own}.`)) || isOlderThan(`${folder}/${name}`, STALE_TEMPORARY_MS);
    if (stale) rmSync(`${folder}/${name}`, { force: true });
  }
}
