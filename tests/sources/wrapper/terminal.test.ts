import { expect, test } from "bun:test";
import { ERROR, JOB, Repository, World } from "../../world.ts";

test("the command sees a terminal of the same size on every stream", async () => {
  const probe = "[ -t 0 ] && [ -t 1 ] && [ -t 2 ] && stty size <&1";
  expect((await new World().terminal(`borg run -- sh -c '${probe}'`)).shown).toBe("30 100\r\n");
});

test("typed lines reach the command", async () => {
  const { shown } = await new World().terminal(`borg run -- sh -c 'printf name:; read n; echo "hi $n"'`, [
    ["name:", "shop\n"],
  ]);
  expect(shown).toBe("name:shop\r\nhi shop\r\n");
});

test("Ctrl-C reaches the command once", async () => {
  const world = new World();
  world.write("wait.sh", "#!/bin/sh\ntrap 'echo caught' INT\necho ready\nsleep 5 & wait\nsleep 0.3\nexit 7\n");
  const { status, shown } = await world.terminal("exec borg run -- ./wait.sh", [["ready", "\x03"]]);
  expect([status, shown.match(/caught/g)]).toEqual([7, ["caught"]]);
});

test.each(["yes", "seq 20000"])("Ctrl-Z stops %s while its reader is behind", async (command) => {
  const line = `borg run -- ${command} | sh -c 'sleep 0.5; echo be""hind; exec sleep 9'\n`;
  const { status } = await new World().terminal("PS1='<ready>' bash --norc -i", [
    ["<ready>", line],
    ["behind", "\x1a"],
    ["Stopped", "kill -KILL %1; sleep 0.2; jobs; exit 7\n"],
  ]);
  expect(status).toBe(7);
});

test("a shell that is started with flags has job control", async () => {
  const { shown } = await new World().terminal("PS1='<ready>' borg run -- env PS1='<ready>' bash --norc -i", [
    ["<ready>", "[[ -o monitor ]]; echo monitor-$?; exit\n"],
  ]);
  expect(shown).toContain("monitor-0");
});

test.each([
  ["bash --rcfile rc -o vi -i", true],
  ["sudo -u shop /bin/zsh -l", true],
  ["sudo -i", true],
  ["uv run bash", true],
  ["poetry shell", true],
  ["npm exec", true],
  ["bash -e job.sh", false],
  ["fish --command=make", false],
  ["env sh -c bash", false],
  ["sudo -i make", false],
  ["npm exec jest", false],
])("%s is interactive: %p", async (command, interactive) => {
  const world = new World();
  world.write(`../stubs/${command.split(" ")[0]}`, "#!/bin/sh\n");
  const { shown } = await world.terminal(`PATH=../stubs:$PATH BORG_EXPLAIN=1 borg run -- ${command}`);
  expect(shown.includes("it is interactive")).toBe(interactive);
});

test("a pass that taught something says so, dimly, on a terminal only", async () => {
  const repo = new Repository();
  repo.fails();
  expect((await repo.terminal(`${JOB} --seed`)).shown).toBe(
    `\x1b[2m↳ borg learned: "${ERROR}"; \`./job.sh --seed\` passed.\x1b[0m\r\n`,
  );
  repo.fails();
  expect(repo.sh(`${JOB} --seed`).err).toBe("");
});

test("the hint is coloured unless NO_COLOR is set", async () => {
  const repo = new Repository();
  repo.teach();
  expect((await repo.terminal(JOB)).shown).toContain("\x1b[33m↳ borg scar:\x1b[0m");
  expect((await repo.terminal(`NO_COLOR=1 ${JOB}`)).shown).not.toContain("\x1b");
});

test.if(process.platform === "linux")("a line can be read from stderr's terminal, and is echoed once", async () => {
  const { shown } = await new World().terminal(`borg run -- bash -c 'printf name:; read n <&2; echo "hi $n"'`, [
    ["name:", "shop\n"],
  ]);
  expect(shown).toBe("name:shop\r\nhi shop\r\n");
});

test("a line that is typed ahead is left for the shell", async () => {
  const { shown } = await new World().terminal(`borg run -- sh -c 'echo busy; sleep 0.9'; read n; echo "next $n"`, [
    ["busy", "ls\n"],
  ]);
  expect(shown).toContain("next ls");
});

test.each([
  ['exec "$SHELL" -l', false],
  ["  PS1=dev bash --rcfile <(echo 'a b') -i", false],
  ["poetry shell", false],
  ["bash other.sh", true],
  ["cat x | bash", true],
  ["# bash", true],
])("a script with the line `%s` is observed on a terminal: %p", async (line, isObserved) => {
  const world = new World();
  world.write("dev.sh", `#!/bin/bash\nexit 3\n${line}\n`);
  for (const command of ["./dev.sh", "bash dev.sh"]) {
    const { shown } = await world.terminal(`BORG_EXPLAIN=1 borg run -- ${command}`);
    expect(shown.includes("it is interactive")).toBe(!isObserved);
  }
});
