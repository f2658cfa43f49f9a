import { appendFileSync, closeSync, constants, existsSync, fstatSync, openSync, readSync, statSync } from "node:fs";
import type { PlainFiles } from "./child.ts";

export const nodeFiles: PlainFiles = {
  exists: existsSync,
  read(path, limit) {
    try {
      const fd = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
      try {
        if (!fstatSync(fd).isFile()) return undefined;
        const bytes = Buffer.allocUnsafe(limit + 1);
        return bytes.subarray(0, readSync(fd, bytes, 0, bytes.length, 0));
      } finally {
        closeSync(fd);
      }
    } catch {
      return undefined;
    }
  },
  append(path, text, limit) {
    try {
      if (statSync(path).size > limit) return false;
      appendFileSync(path, text);
      return true;
    } catch {
      return false;
    }
  },
};
