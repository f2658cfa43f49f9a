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

test("nothing is learned from what a person does at a shell inside the command", async () => {
  const repo = new Repository();
  await repo.terminal("borg run -- sh -c 'PS1=\\<ready\\> bash --norc; exit 1'", [["<ready>", "./job.sh; exit\n"]]);
  expect(repo.stored()).not.toContain("rates table");
});

test.if(process.platform === "linux")("a command that ends before borg looks at it is still observed", async () => {
  const world = new World();
  world.write("quick.sh", `#!/bin/sh\necho '${ERROR}'; exit 1\n`);
  // At idle priority, the command often has the processor first.
  const { shown } = await world.terminal(
    "for n in $(seq 60); do BORG_EXPLAIN=1 chrt -i 0 borg run -- ./quick.sh; done",
  );
  expect(shown.match(/explain: read error/g)).toHaveLength(60);
});

test.if(process.platform === "linux")("a command in a script can start a session of its own", async () => {
  const { shown } = await new World().terminal("borg run -- python3 -c 'import os; os.setsid(); print(7)'; :");
  expect(shown).toBe("7\r\n");
});

test("what a pager shows is not taken for the command's error", async () => {
  const repo = new Repository();
  repo.write("notes", `ValueError: this is only a note\n${"more\n".repeat(99)}`);
  await repo.terminal(`borg run -- sh -c 'less -Ppaging notes; echo "it was declined"; exit 1'`, [["paging", "q"]]);
  expect(repo.stored()).toContain("it was declined");
  expect(repo.stored()).not.toContain("only a note");
});
