import { expect, test } from "bun:test";
import { readdirSync, statSync } from "node:fs";
import { applyPatch } from "../../src/workspace/apply.ts";
import { Repository } from "../world.ts";

const change = (name) => `diff --git a/${name} b/${name}\n--- a/${name}\n+++ b/${name}\n@@ -1 +1 @@\n-old\n+new\n`;
const create = (name) =>
  `diff --git a/${name} b/${name}\nnew file mode 100644\n--- /dev/null\n+++ b/${name}\n@@ -0,0 +1 @@\n+new\n`;

test("a patch that fails half way leaves each file as it was, with its mode", () => {
  const repo = new Repository();
  repo.ok("echo old >private; chmod 600 private");
  const names = readdirSync(repo.cwd).sort();
  // git only finds out that `state` is no folder when it comes to write there.
  const patch = change("private") + create("made") + create("state/inner");
  expect(() => applyPatch(repo.cwd, patch)).toThrow(/nothing was changed.*unable to write/);
  expect([repo.read("private"), statSync(`${repo.cwd}/private`).mode & 0o777]).toEqual(["old\n", 0o600]);
  expect(readdirSync(repo.cwd).sort()).toEqual(names);
});

test("a patch that applies leaves nothing beside its files", () => {
  const repo = new Repository();
  repo.ok("mkdir lib; echo old >lib/rates");
  applyPatch(repo.cwd, change("lib/rates"));
  expect([repo.read("lib/rates"), readdirSync(`${repo.cwd}/lib`)]).toEqual(["new\n", ["rates"]]);
});
