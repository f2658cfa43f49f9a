import { describe, expect, test } from "bun:test";
import { ERROR, Repository } from "../../world.ts";

const FAIL = `echo '${ERROR}'`;
const CTRL_C = "\x03";
const HINT = "↳ borg scar";

/** Prints the error unless `../ready` is there, and then goes on as the test says. */
function script(repository, name, rest) {
  repository.env.NO_COLOR = "1";
  repository.write(name, `#!/bin/sh\n[ -e ../ready ] || { ${FAIL}; exit 1; }\n${rest}\n`);
  repository.write("migrate.sh", "#!/bin/sh\ntouch ../ready\n");
  repository.commit();
}

/** A repository in which the error has a scar, and `./dev.sh` does this. */
function knowing(body) {
  const repository = new Repository();
  repository.env.NO_COLOR = "1";
  repository.teach();
  repository.write("dev.sh", `#!/bin/sh\n${body}\n`);
  return repository;
}

/** A repository in which a script has failed at once, and a step has been run since. */
function mended(name, rest) {
  const repository = new Repository();
  script(repository, name, rest);
  repository.fails(`borg run -- ./${name}`);
  repository.ok("borg run -- ./migrate.sh");
  return repository;
}

const advised = (repository) => repository.scars().flatMap(({ fix_steps, fix_edits }) => [...fix_steps, ...fix_edits]);

describe.concurrent("a hint while the command runs", () => {
  test.each(["libc", "portable"])("comes once, on a line of its own, with %s", async (runner) => {
    const repository = knowing(`${FAIL}; printf 'retrying'; sleep 1.5; echo ' now'; sleep 1; ${FAIL}; sleep 1; exit 1`);
    repository.env.BORG_RUNNER = runner;
    const { status, shown } = await repository.terminal("borg run -- ./dev.sh");
    expect(shown).toMatch(
      new RegExp(`^${ERROR}\r\nretrying now\r\n${HINT}.*editing state.\r\n(?: {4}.*\r\n)+${ERROR}\r\n$`),
    );
    expect(status).toBe(1);
  });

  test("comes in output that never pauses, and Ctrl-C still ends the command", async () => {
    const repository = knowing(`${FAIL}; while :; do echo GET /; sleep 0.05; done`);
    const { status, shown } = await repository.terminal("exec borg run -- ./dev.sh", [[HINT, CTRL_C]]);
    expect([status, shown.split(HINT).length]).toEqual([130, 2]);
  });

  test("waits until the alternate screen is left", async () => {
    const repository = knowing(`printf '\\033[?1049h'; ${FAIL}; sleep 1.5; printf '\\033[?1049l'; sleep 1; echo bye`);
    expect((await repository.terminal("borg run -- ./dev.sh")).shown).toMatch(/\[\?1049l↳ borg scar.*bye/s);
  });

  test("comes at the end of piped output, even if the command is stopped", async () => {
    const repository = knowing(`${FAIL}; sleep 1.5; echo later; kill -TERM $$`);
    expect((await repository.terminal("borg run -- ./dev.sh | cat")).shown).toMatch(/later.*↳ borg scar/s);
  });

  test("comes after the ^C, on a line of its own, when the output is in a file", async () => {
    const repository = knowing(`${FAIL}; sleep 1; echo time >/dev/tty; exec sleep 9`);
    const { shown } = await repository.terminal("exec borg run -- ./dev.sh >../log", [["time", CTRL_C]]);
    expect(shown).toContain(`^C\r\n${HINT}`);
  });

  test("comes once from a borg within a borg", async () => {
    const repository = knowing(`${FAIL}; sleep 2; exit 1`);
    repository.write("start.sh", "#!/bin/sh\nborg run -- ./dev.sh\n");
    expect((await repository.terminal("borg run -- ./start.sh")).shown.split(HINT)).toHaveLength(2);
  });

  test("is dropped if the command passes before it can be shown", async () => {
    const repository = knowing(`${FAIL}; sleep 1`);
    expect((await repository.terminal("borg run -- ./dev.sh | cat")).shown).toBe(`${ERROR}\r\n`);
  });

  test("is the last line for tests that go on to their end", async () => {
    const repository = knowing("");
    repository.write("test.sh", `#!/bin/sh\n${FAIL}; sleep 1; echo 'next test'; exit 1\n`);
    expect((await repository.terminal("borg run -- ./test.sh")).shown).toMatch(/next test\r\n↳ borg scar/);
  });

  test("is not given when borg is quiet", async () => {
    const repository = knowing(`${FAIL}; sleep 1; exit 1`);
    expect((await repository.terminal("borg run --quiet -- ./dev.sh")).shown).toBe(`${ERROR}\r\n`);
  });
});

describe.concurrent("a server that failed on start", () => {
  const stopAfter = (seconds) => `sleep ${seconds}; echo time; exec sleep 20`;

  test("is fixed once it stays up, while it still runs", async () => {
    const repository = mended("app.sh", "echo 'Listening on 8000'; exec sleep 20");
    const { shown } = await repository.terminal("exec borg run -- ./app.sh", [["learned", CTRL_C]]);
    expect(shown).toContain("it went away after running `./migrate.sh`");
    expect(advised(repository)).toEqual(["./migrate.sh"]);
  });

  test.each([
    ["app.sh", stopAfter(5.5), ["./migrate.sh"]],
    ["app.sh", `echo listening; ${stopAfter(1)}`, []],
    ["test.sh", `echo listening; ${stopAfter(5.5)}`, []],
    ["server.sh", `echo 'SyntaxError: unexpected token'; ${stopAfter(5.5)}`, []],
    ["server.sh", `echo listening; sleep 1; ${FAIL}; ${stopAfter(5)}`, []],
  ])("%s that does `%s` until Ctrl-C teaches %j", async (name, rest, advice) => {
    const repository = mended(name, rest);
    await repository.terminal(`exec borg run -- ./${name}`, [["time", CTRL_C]]);
    expect(advised(repository)).toEqual(advice);
  });

  test("a script that only takes longer to fail is not fixed", async () => {
    const repository = mended("app.sh", `echo working; sleep 6; ${FAIL}; exit 1`);
    await repository.terminal("borg run -- ./app.sh");
    expect(advised(repository)).toEqual([]);
  });
});

describe.concurrent("watch mode", () => {
  test("a watcher that dies on start has failed, and its first clean round is the end of that", async () => {
    const repository = new Repository();
    script(repository, "build.sh", "echo 'Found 0 errors'; exec sleep 20");
    repository.fails("borg run -- ./build.sh --watch");
    repository.ok("borg run -- ./migrate.sh");
    await repository.terminal("exec borg run -- ./build.sh --watch", [["learned", CTRL_C]]);
    expect(advised(repository)).toEqual(["./migrate.sh"]);
  });

  /** Fails a round, waits for a key, changes something, and prints another. */
  async function watched(name, change, round, flags = "") {
    const repository = new Repository();
    repository.write("migrate.sh", "#!/bin/sh\n");
    repository.write(
      name,
      `#!/bin/sh\n${FAIL}; echo ' at a.test.js:1'; sleep 1.5; ${change}; sleep 0.5; ${round}; sleep 3; echo time; exec sleep 20\n`,
    );
    repository.commit();
    await repository.terminal(`exec borg run -- ./${name} ${flags}`, [["time", CTRL_C]]);
    return advised(repository);
  }
  const EDIT = "echo ok >state";
  const STEP = "borg run -- ./migrate.sh";

  test.each([
    ["build.sh", "--watch", EDIT, "echo 'Found 0 errors'", ["state"]],
    ["build.sh", "--watch", STEP, "echo 'wrote 3 files'", ["./migrate.sh"]],
    ["build.sh", "--watch", EDIT, "echo 'Rebuilding...'", []],
    ["build.sh", "--watch", EDIT, FAIL, []],
    ["dev.sh", "", EDIT, "echo 'Compiled successfully'", ["state"]],
    ["dev.sh", "", EDIT, "echo 'GET / 200 OK'", []],
    ["dev.sh", "", STEP, "echo 'hmr update /src/App.js'", []],
    ["test.sh", "--watch", EDIT, "echo 'ok a.test.js'", ["state"]],
    ["test.sh", "--watch", EDIT, "echo 'ok b.test.js'", []],
  ])("%s %s, after `%s` and `%s`, teaches %j", async (name, flags, change, round, advice) => {
    expect(await watched(name, change, round, flags)).toEqual(advice);
  });
});

test.if(process.platform === "linux")("on a terminal, borg goes by the command's name", async () => {
  const repository = new Repository();
  repository.write("name.sh", "#!/bin/sh\nsleep 0.2; tr '\\0' ' ' </proc/$PPID/cmdline; cat /proc/$PPID/comm\n");
  expect((await repository.terminal("borg run -- ./name.sh now")).shown).toMatch(/^sh +borg\r\n$/);
});
