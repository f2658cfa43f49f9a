import { expect, test } from "bun:test";
import { World } from "../world.ts";

const SHELLS = [
  ["bash", ".bashrc", "alias ll=ls"],
  ["zsh", ".zshrc", "alias ll=ls\n"],
  ["fish", ".config/fish/config.fish", undefined],
];

test.each(SHELLS.filter(([shell]) => Bun.which(shell)))(
  "%s and an agent are set up once, and put back exactly",
  (shell, rc, before) => {
    const world = new World();
    const path = `${world.home}/${rc}`;
    world.env.SHELL = shell;
    if (before) world.write(path, before);
    world.write(`${world.home}/.claude/settings.json`, "{}\n");
    expect(world.sh("borg setup")).toMatchObject({
      status: 1,
      out: expect.stringContaining(rc),
      err: expect.stringContaining("--yes"),
    });
    expect(world.ok("borg setup --yes; borg setup --yes")).toContain("Ready.");
    expect(world.read(path).match(/ init /g)).toHaveLength(1);
    expect(world.read(`${world.home}/.claude/settings.json`)).toContain("hook claude");
    expect(world.ok(`${shell} -c 'source ${path}; echo $__borg_binary'`)).toContain(world.bin);
    world.ok("borg setup --remove --yes");
    expect([
      world.exists(path) ? world.read(path) : undefined,
      world.read(`${world.home}/.claude/settings.json`),
    ]).toEqual([before, "{}\n"]);
  },
);

test("at a terminal it asks, and a no changes nothing", async () => {
  const world = new World();
  world.env.SHELL = "bash";
  const { status } = await world.terminal("borg setup", [["[y/N]", "n\n"]]);
  expect([status, world.exists(`${world.home}/.bashrc`)]).toEqual([1, false]);
});

function worldWith(shell, files) {
  const world = new World();
  world.env.SHELL = shell;
  for (const [name, text] of Object.entries(files)) world.write(`${world.home}/${name}`, text);
  return world;
}

const loads = (world, shell) => world.sh(`${shell} -c 'echo "id:$__borg_id"'`).out.match(/id:\d/) !== null;
const filesWithLine = (world) => world.sh("cd; grep -rlF ' init ' . | sort").out.trim().split("\n");

test.each([
  [{}, ["./.bashrc", "./.profile"]],
  [{ ".bash_profile": "EDITOR=vi\n", ".profile": ". ~/.bashrc\n" }, ["./.bash_profile", "./.bashrc"]],
  [{ ".bash_login": ". ~/.bashrc\n" }, ["./.bashrc"]],
  [{ ".profile": ". ~/.common\n", ".common": ". ~/.bashrc\n" }, ["./.bashrc"]],
])("every bash loads the set-up, with %j", (files, changed) => {
  const world = worldWith("bash", files);
  expect(world.ok("borg setup --yes")).toContain("Ready.");
  expect([loads(world, "bash -i"), loads(world, "bash -li"), filesWithLine(world)]).toEqual([true, true, changed]);
  expect(world.sh("sh -lc true")).toMatchObject({ status: 0, err: "" });
  world.ok("borg setup --remove --yes");
  expect(world.ok("ls -A ~").split("\n").filter(Boolean)).toEqual(Object.keys(files).sort());
});

test.skipIf(!Bun.which("zsh")).each(["export ZDOTDIR", "ZDOTDIR"])("zsh is set up where %s leads", (setting) => {
  const world = worldWith("zsh", { ".zshenv": `${setting}=$HOME/zsh\n`, "zsh/.zshrc": "setopt nounset\n" });
  expect(world.ok("borg setup --yes")).toContain("Ready.");
  expect([loads(world, "zsh -di"), filesWithLine(world)]).toEqual([true, ["./zsh/.zshrc"]]);
  world.ok("borg setup --remove --yes");
  expect(world.read(`${world.home}/zsh/.zshrc`)).toBe("setopt nounset\n");
});

test.each([
  ["bash", "return\n", 1, "a new bash does not load"],
  ["bash", "exec true\n", 0, "ends or waits"],
  ["tcsh", "", 0, "tcsh has no set-up"],
])("%s with %j is not called ready", (shell, text, status, words) => {
  const done = worldWith(shell, { ".bashrc": text }).sh("borg setup --yes");
  expect([done.status, done.out.includes("Ready"), done.out]).toEqual([status, false, expect.stringContaining(words)]);
});

test("asking a new shell leaves the terminal and the history alone", async () => {
  const world = worldWith("bash", { ".bashrc": "read -r line </dev/tty\n", ".bash_history": "ls\n".repeat(900) });
  const { shown } = await world.terminal("borg setup --yes; read -r typed; echo got $typed", [["Ready.", "keys\n"]]);
  expect(shown).toContain("got keys");
  expect(world.read(`${world.home}/.bash_history`)).toBe("ls\n".repeat(900));
});

test.skipIf(!Bun.which("fish"))("doctor and setup go by the shell that they are typed in", () => {
  const world = worldWith("bash", {});
  const inFish = (line) => world.ok(`fish -c '${line}; true'`);
  world.ok("borg setup --yes");
  expect(inFish("borg doctor")).toContain("a new fish does not wrap");
  expect(inFish("borg setup --yes; borg doctor")).toContain("fish is set up");
});

test.each([
  ["antigravity-cli/settings.json", false],
  ["settings.json", true],
])("~/.gemini with Antigravity's folder and %s is Gemini CLI's: %p", (file, isGemini) => {
  const world = worldWith("bash", { ".gemini/antigravity/state": "", [`.gemini/${file}`]: "{}" });
  world.env.PATH = `${world.bin}:/usr/bin:/bin`;
  expect(world.sh("borg setup").out.includes("Gemini CLI")).toBe(isGemini);
});
