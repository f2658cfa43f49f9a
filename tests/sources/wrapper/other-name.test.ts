import { describe, expect, test } from "bun:test";
import { BINARY, Repository, World } from "../../world.ts";

/** Starts borg as a shell's set-up does. */
function as(name, file, words, ownName = "borg") {
  return `(export BORG_PROGRAMS=$'${ownName}\\n321\\n${name}=${file}'; exec -a ${name} ${BINARY} ${words})`;
}

describe.each(["libc", "portable"])("started as a program, with the %s runner", (runner) => {
  function world() {
    const made = new World();
    made.env.BORG_RUNNER = runner;
    made.write("say", '#!/bin/sh\necho "said $*"\n');
    return made;
  }

  test.each(["--help", "--version", "run -- x", "init bash", "-e 1"])("%s is the program's", (words) => {
    for (const name of ["node", "bun"]) expect(world().ok(as(name, "./say", words))).toBe(`said ${words}\n`);
  });

  test("the program has its own name, and no trace of the hand-over", () => {
    expect(world().ok(as("shop", "/bin/sh", `-c 'echo $0 $BORG_PROGRAMS'`))).toBe("shop\n");
  });

  test("a file that is gone is looked up again", () => {
    expect(world().ok(as("echo", "/gone/echo", "hi"))).toBe("hi\n");
  });
});

test("the program has the shell's limit on open files", () => {
  expect(new World().ok(as("sh", "/bin/sh", "-c 'ulimit -Sn'"))).toBe("321\n");
});

test("a hint is signed with borg's name, and a borg inside is borg", () => {
  const repo = new Repository();
  repo.teach();
  expect(repo.fails(as("sh", "/bin/sh", "./job.sh", "scars"))).toStartWith("↳ scars scar:");
  expect(repo.ok(as("sh", "/bin/sh", "-c 'borg list'"))).toContain("rates table");
});

test("without a hand-over, another program's name still runs that program, and a link to borg is borg", () => {
  const world = new World();
  expect(world.ok(`exec -a echo ${BINARY} list`)).toBe("list\n");
  expect(world.ok(`ln -s ${BINARY} ../bin/scars; scars list --json`).trim()).toBe("[]");
});

test("a program that a shell's function hands over by its path finds that path in `_`", () => {
  const world = new World();
  world.ok('ln -s "$(command -v printenv)" printenv');
  expect(world.ok("BORG_PROGRAMS=$'borg\\n' borg run -- ./printenv _")).toBe(world.ok("./printenv _"));
});
