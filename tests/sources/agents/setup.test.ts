import { describe, expect, test } from "bun:test";
import fs from "node:fs";
import { parse } from "jsonc-parser";
import { BINARY, ERROR, Repository, World } from "../../world.ts";
import { FORMATS } from "./speakers.ts";

const FILES = {
  claude: [".claude/settings.json", ".claude/settings.json"],
  codex: [".codex/hooks.json", ".codex/hooks.json"],
  gemini: [".gemini/settings.json", ".gemini/settings.json"],
  cursor: [".cursor/hooks.json", ".cursor/hooks.json"],
  copilot: [".copilot/hooks/borg.json", ".github/hooks/borg.json"],
  opencode: [".config/opencode/plugins/borg.js", ".opencode/plugins/borg.js"],
};

function withSettings(text, agent = "claude") {
  const world = new World();
  const path = `${world.home}/${FILES[agent][0]}`;
  world.write(path, text);
  return { world, path };
}

const linesIn = (text) =>
  [...text.matchAll(/"(?:command|bash)": ?("(?:[^"\\]|\\.)*true")/g)].map(([, line]) => JSON.parse(line));

test.each(Object.keys(FILES))("%s: set up twice, then removed without a trace", (agent) => {
  const repo = new Repository();
  const [own, project] = FILES[agent];
  repo.write("src/keep", "");
  repo.commit();
  for (const [flag, path] of [
    ["", `${repo.home}/${own}`],
    ["--project", project],
  ]) {
    repo.ok(`cd src; borg setup ${agent} ${flag}`);
    const once = repo.read(path);
    expect(once).toContain(`${repo.bin}/borg`);
    expect(repo.ok(`borg setup ${agent} ${flag}`)).toContain("already");
    expect(repo.read(path)).toBe(once);
    repo.ok(`borg setup ${agent} ${flag} --remove; borg setup ${agent} ${flag} --remove`);
  }
  expect(repo.ok("find ~ -mindepth 1; find . -type d -empty -not -path './.git/*'; git status -s")).toBe("");
});

const MINE = { model: "x", hooks: { SessionStart: [{ hooks: [{ type: "command", command: "fmt" }] }] }, z: [1.0] };
const LAYOUTS = {
  "two spaces": `${JSON.stringify(MINE, null, 2)}\n`,
  "tabs, CRLF and a BOM": `\ufeff${JSON.stringify(MINE, null, "\t").replaceAll("\n", "\r\n")}`,
  "one line": JSON.stringify(MINE),
  "odd spelling": '{ "n" : 1.0e3,"big":12345678901234567890, "s":"\\u00e9 // x" , "hooks":{ }  }\n\n',
  "an empty file": "",
  "an empty object": "{\n}\n",
  "empty lists": '{\n    "hooks": {\n        "SessionStart": [ ],\n        "Stop": []\n    }\n}',
  "a repeated key": '{"hooks": {"Stop": []}, "hooks": {}}',
};

describe.each(["claude", "cursor"])("%s's settings come back byte for byte", (agent) => {
  test.each(Object.entries(LAYOUTS))("%s", (_, text) => {
    const { world, path } = withSettings(text, agent);
    world.ok(`borg setup ${agent}`);
    const changed = world.read(path);
    expect(linesIn(changed)).toHaveLength(agent === "claude" ? 5 : 4);
    expect(JSON.parse(changed.replace("\ufeff", "")).hooks).toBeObject();
    if (text.includes("\r\n")) expect(changed).not.toMatch(/[^\r]\n|^ /m);
    world.ok(`borg setup ${agent} --remove`);
    expect(world.read(path)).toBe(text);
  });
});

test.each([
  '// mine\n{\n  "theme": "dark" // at night\n}\n',
  '{\n  "hooks": {\n    "AfterTool": [\n      // none yet\n    ] /* later */\n  }\n}',
  "{ /* nothing */ }",
  '{\n  "url": "https://example.com" /* mine */ }',
])("Gemini's comments stay: %j", (text) => {
  const { world, path } = withSettings(text, "gemini");
  world.ok("borg setup gemini");
  expect(parse(world.read(path)).hooks.AfterTool[0].hooks[0].timeout).toBe(5000);
  world.ok("borg setup gemini --remove");
  expect(world.read(path)).toBe(text);
});

test.each(["{broken", "[]", '{"hooks": []}', '{"hooks": {"PostToolUse": {}}}', "{} // no", '{"a": 1,}', "{\0}\0"])(
  "%j is left alone, with an error",
  (text) => {
    const { world, path } = withSettings(text);
    for (const flag of ["", "--remove"])
      expect(world.sh(`borg setup claude ${flag}`)).toMatchObject({ status: 1, err: expect.stringContaining(path) });
    expect(world.read(path)).toBe(text);
  },
);

test("someone else's plugin is left alone", () => {
  const { world, path } = withSettings("export const Mine = 1;\n", "opencode");
  expect(world.sh("borg setup opencode").status).toBe(1);
  world.ok("borg setup opencode --remove");
  expect(world.read(path)).toBe("export const Mine = 1;\n");
});

test("a link and a mode are kept, and CLAUDE_CONFIG_DIR is followed", () => {
  const world = new World();
  world.ok("mkdir conf; echo '{}' >real.json; chmod 664 real.json; ln -s ../real.json conf/settings.json");
  world.ok("umask 077; CLAUDE_CONFIG_DIR=$PWD/conf borg setup claude");
  expect(fs.lstatSync(`${world.cwd}/conf/settings.json`).isSymbolicLink()).toBe(true);
  expect(fs.statSync(`${world.cwd}/real.json`).mode & 0o777).toBe(0o664);
  expect(world.read("real.json")).toContain("hook claude");
});

test("what the user adds later outlives the removal", () => {
  const { world, path } = withSettings("{}");
  world.ok("borg setup claude");
  const settings = JSON.parse(world.read(path));
  const mine = { type: "command", command: "echo borg hook claude" };
  settings.hooks.SessionStart[0].hooks.push(mine);
  world.write(path, JSON.stringify({ ...settings, model: "x" }, null, 2));
  world.ok("borg setup claude --remove");
  expect(JSON.parse(world.read(path))).toEqual({ hooks: { SessionStart: [{ hooks: [mine] }] }, model: "x" });
});

test("Claude Code gets a pre-tool hook only while hold is on; Cursor and Copilot never do", () => {
  const { world, path } = withSettings("{}");
  world.settings({ hold: true });
  world.ok("borg setup claude; borg setup cursor; borg setup copilot");
  expect(world.ok("grep -rli pretooluse ~")).toBe(`${path}\n`);
  world.settings({});
  world.ok("borg setup claude");
  expect(world.read(path)).not.toContain("PreToolUse");
  world.ok("borg setup claude --remove");
  expect(world.read(path)).toBe("{}");
});

test("the line works under another name in an odd folder, and is harmless once borg is gone", () => {
  const repo = new Repository();
  repo.teach();
  const folder = `${repo.root}/it's $(odd)`;
  fs.mkdirSync(folder);
  fs.symlinkSync(BINARY, `${folder}/scars`);
  repo.env.ODD = folder;
  repo.ok('borg setup claude; "$ODD/scars" setup claude');
  const lines = linesIn(repo.read(`${repo.home}/.claude/settings.json`));
  expect(lines).toEqual(Array(5).fill(lines[0]));
  repo.env.LINE = lines[0];
  const event = JSON.stringify({ cwd: repo.cwd, ...FORMATS.claude.finished("./job.sh", ERROR, 1) });
  expect(repo.ok('sh -c "$LINE"', event)).toContain("/scars' show ");
  fs.rmSync(folder, { recursive: true });
  for (const shell of ["sh", "bash"])
    expect(repo.sh(`${shell} -c "$LINE"`, event)).toMatchObject({ status: 0, out: "", err: "" });
});
