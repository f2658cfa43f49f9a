import { expect, test } from "bun:test";
import fs from "node:fs";
import { readUserFile, writeUserFile } from "../../src/support/user-file.ts";
import { World } from "../world.ts";

const isRoot = process.getuid() === 0;
const canMount = isRoot && new World().sh("unshare --mount mount -t tmpfs tmpfs ~").status === 0;

test.each(["a much longer text than before\n", "x\n"])("every name of a file shows the new text %j", (text) => {
  const world = new World();
  world.write("real", "\ufeffold text\n");
  world.ok("chmod 640 real; ln real hard; ln -s real soft");
  writeUserFile(readUserFile(`${world.cwd}/soft`), text);
  expect(["real", "hard", "soft"].map((name) => world.read(name))).toEqual(Array(3).fill(`\ufeff${text}`));
  expect(world.ok("ls -A; readlink soft")).toBe("hard\nreal\nsoft\nreal\n");
  expect(fs.statSync(`${world.cwd}/real`).mode & 0o777).toBe(0o640);
});

test.skipIf(!isRoot)("a file keeps its owner and its group", () => {
  const world = new World();
  world.ok("echo old >mine; echo old >theirs; chgrp 77 mine; chown 88 theirs");
  for (const name of ["mine", "theirs"]) writeUserFile(readUserFile(`${world.cwd}/${name}`), "new\n");
  expect([fs.statSync(`${world.cwd}/mine`).gid, fs.statSync(`${world.cwd}/theirs`).uid]).toEqual([77, 88]);
  expect(world.ok("cat mine theirs")).toBe("new\nnew\n");
});

test("what is no regular file is refused", () => {
  const world = new World();
  world.ok("mkfifo pipe; ln -s pipe rc");
  expect(() => writeUserFile({ path: `${world.cwd}/rc`, mark: "" }, "x")).toThrow("not a regular file");
});

test.skipIf(!canMount).each([
  ["one name", ":"],
  ["a second name", "ln ~/.bashrc ~/copy"],
  ["a link", "mv ~/.bashrc ~/copy; ln -s copy ~/.bashrc"],
])("on a full disk, a file with %s is left alone", (_, prepare) => {
  const world = new World();
  world.write("before", `${"#".repeat(4080)}\n`);
  world.write(
    "full.sh",
    `mount -t tmpfs -o size=64k tmpfs ~; cp before ~/.bashrc; ${prepare}; cat /dev/zero >~/fill
     SHELL=/bin/bash borg setup --yes; cp ~/.bashrc after; ls -A ~ >names`,
  );
  expect(world.sh("unshare --mount bash full.sh").err).toContain(".bashrc: no space left on device. It was left");
  expect(world.read("after")).toBe(world.read("before"));
  expect(world.read("names")).not.toContain(".tmp");
});

test.skipIf(!canMount)("a file that is mounted on its own is changed in place, or left alone if it cannot grow", () => {
  const world = new World();
  world.write("before", `${"#".repeat(4080)}\n`);
  world.write(
    "mounted.sh",
    `mkdir disk; mount -t tmpfs -o size=64k tmpfs disk; cp before disk/rc; touch ~/.bashrc; mount --bind disk/rc ~/.bashrc
     export SHELL=/bin/bash; cat /dev/zero >disk/fill; borg setup --yes; cp disk/rc full
     rm disk/fill; borg setup --yes; cp disk/rc roomy`,
  );
  world.sh("unshare --mount bash mounted.sh");
  expect(world.read("full")).toBe(world.read("before"));
  expect(world.read("roomy")).toContain("init bash");
});
