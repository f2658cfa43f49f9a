import { expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import fc from "fast-check";
import { mayHaveUnwatched } from "../../src/workspace/index-flags.ts";
import { World } from "../world.ts";

/** Names of every length that pads differently, and one that an extension also has. */
function indexAfter(script, init = "") {
  const world = new World();
  world.ok(`git init -q ${init}; touch a bb ccc dddd eeeee ffffff ggggggg hhhhhhhh link zé; git add .; ${script}`);
  return readFileSync(`${world.cwd}/.git/index`);
}

test("an ordinary index needs no second git", () => {
  expect(mayHaveUnwatched(indexAfter("git commit -qm files"))).toBe(false);
});

test.each([
  ["--assume-unchanged zé", ""],
  ["--skip-worktree zé", ""],
  ["--index-version 4 --assume-unchanged zé", ""],
  ["--assume-unchanged zé; git update-index --split-index", ""],
  ["--assume-unchanged zé", "--object-format=sha256"],
])("update-index %s is not missed %s", (flags, init) => {
  expect(mayHaveUnwatched(indexAfter(`git update-index ${flags}`, init))).toBe(true);
});

test("nor is it in an index that is cut short", () => {
  const index = indexAfter("git update-index --assume-unchanged zé");
  const isSeen = (length) => mayHaveUnwatched(index.subarray(0, length));
  fc.assert(fc.property(fc.nat(index.length), isSeen), { seed: 1 });
});
