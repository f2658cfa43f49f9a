import { writeSync } from "node:fs";
import { ifPresent, withFile } from "../support/files.ts";
import { linesOf } from "./pieces.ts";

/**
 * Changes the lines that contain a needle where they stand, so that no append is lost, though it takes no lock.
 * A new text is padded with spaces. One that does not fit leaves the line blank.
 */
export function overwriteLines(path: string, needle: string, change: (text: string) => string): void {
  ifPresent(() =>
    withFile(path, "r+", 0, (fd) => {
      for (const { text, at, length } of linesOf(fd, needle)) {
        const changed = change(text);
        if (changed === text) continue;
        const bytes = Buffer.alloc(length, " ");
        if (Buffer.byteLength(changed) <= length) bytes.write(changed);
        writeSync(fd, bytes, 0, length, at);
      }
    }),
  );
}
