import { expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { ROOT } from "./world.ts";

/** As in docs/architecture.md. */
const ORDER =
  "cli reports sources app views workspace store learning reading command settings process secrets packs support".split(
    " ",
  );

const files = [...new Bun.Glob("*/**/*.ts").scanSync(join(ROOT, "src"))];
const levelOf = (path) => ORDER.indexOf(path.split("/")[0]);

function importsOf(file) {
  const found = readFileSync(join(ROOT, "src", file), "utf8").matchAll(/(?:from |import\()"([^"]+)"/g);
  return Array.from(found, ([, path]) => (path.startsWith(".") ? join(dirname(file), path) : `//${path}`));
}

test("every folder has its place in the order", () => expect(files.filter((file) => levelOf(file) < 0)).toEqual([]));

test("a folder imports only from itself and those below it", () => {
  const upwards = (file) => importsOf(file).filter((path) => levelOf(path) >= 0 && levelOf(path) < levelOf(file));
  expect(files.flatMap((file) => upwards(file).map((path) => `${file} → ${path}`))).toEqual([]);
});

test("the rules, the reader and the packs use no file, process or network", () => {
  const pure = files.filter((file) => /^(?:learning|reading|command|packs)\//.test(file));
  expect(pure.flatMap(importsOf).filter((path) => /^\/\/(?:node:(?!path)|bun)|support\/files/.test(path))).toEqual([]);
});
