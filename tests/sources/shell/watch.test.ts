import { expect, test } from "bun:test";
import { World } from "../../world.ts";

const FILE = "../home/.config/borg-scars/config.jsonc";

function withSettings(text) {
  const world = new World();
  if (text !== undefined) world.write(FILE, text);
  return world;
}

const lists = (world) => world.ok("borg init --lists bash");

test.each([
  '// mine\n{\n    "quiet": true // hush\n}\n',
  '\ufeff{\r\n\t"wrapAlso": [\r\n\t\t"a" // first\r\n\t]\r\n}\r\n',
  '{"wrapAlso":["a"],"quiet":true}',
])("`unwatch` takes back exactly what `watch` wrote into %j", (text) => {
  const world = withSettings(text);
  world.ok("borg watch depotctl");
  expect(lists(world)).toContain(" depotctl ");
  world.ok("borg unwatch depotctl");
  expect(world.read(FILE)).toBe(text);
});

test.each([
  undefined,
  "",
  "// nothing yet",
  '{ "quiet": true, }',
  '{"wrapAlso": ["a", /* b */ ], // c\n}',
  '{"wrapNever": ["depotctl",],}',
])("%j stays valid, with its comments", (text) => {
  const world = withSettings(text);
  world.ok("borg watch depotctl other");
  expect(world.sh("borg init --lists bash")).toMatchObject({
    out: expect.stringContaining(" depotctl other "),
    err: "",
  });
  world.ok("borg unwatch depotctl other");
  expect(world.sh("borg init --lists bash")).toMatchObject({ out: expect.not.stringContaining("depotctl"), err: "" });
  for (const comment of text?.match(/\/\/.*|\/\*.*\*\//g) ?? []) expect(world.read(FILE)).toContain(comment);
});

test.each(["make", "git", "python3"])("%s can be unwatched, and watched again", (program) => {
  const world = withSettings("{}\n");
  const usual = lists(world);
  world.ok(`borg unwatch ${program}`);
  expect(lists(world)).toContain(`__borg_never=' ${program} '`);
  world.ok(`borg watch ${program}`);
  expect(lists(world)).toBe(usual);
});

test("a broken file, or a bad name, changes nothing", () => {
  const world = withSettings('{"quiet": yes}');
  expect(world.sh("borg watch depotctl")).toMatchObject({
    status: 1,
    err: expect.stringContaining("config.jsonc:1:11"),
  });
  expect(world.sh("borg watch 'a; b'").status).toBe(2);
  expect(world.read(FILE)).toBe('{"quiet": yes}');
});
