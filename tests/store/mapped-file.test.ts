import { expect, test } from "bun:test";
import { appendFileSync } from "node:fs";
import { MappedFile } from "../../src/store/mapped-file.ts";
import { linesOf } from "../../src/store/pieces.ts";
import { replaceFile } from "../../src/support/files.ts";
import { World } from "../world.ts";

test("a mapped file gives the lines that reading it gives, after an append and a replacement too", () => {
  const path = `${new World().cwd}/lines`;
  const lines = Array.from({ length: 4000 }, (_, n) => `${"é".repeat(n === 2000 ? 600_000 : n % 700)} line${n % 7}`);
  for (const change of [
    () => {},
    () => appendFileSync(path, "\nthe last line3\n"),
    () => replaceFile(path, lines.toReversed().join("\n")),
  ]) {
    replaceFile(path, lines.join("\n"));
    const file = new MappedFile(path);
    expect([...file.rareLinesWith("line3")]).toHaveLength(571);
    change();
    expect([...file.rareLinesWith("line3")]).toEqual([...linesOf(path, "line3")]);
    for (const needle of ["line3", "line5", ""])
      expect([...file.linesWith(needle)]).toEqual([...linesOf(path, needle)]);
  }
});
