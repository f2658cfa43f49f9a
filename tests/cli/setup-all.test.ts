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
