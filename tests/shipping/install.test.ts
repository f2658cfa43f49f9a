import { beforeAll, describe, expect, test } from "bun:test";
import { version } from "../../package.json";
import { ROOT, World } from "../world.ts";

const INSTALL = `sh '${ROOT}/install.sh'`;
const OTHER_BORG = "#!/bin/sh\necho borg 1.4.0\n";

/** A world with no borg on its PATH, but with the default prefix on it. */
function bare() {
  const world = new World();
  const path = process.env.PATH.split(":").filter((folder) => !world.exists(`${folder}/borg`));
  world.env.PATH = [`${world.home}/.local/bin`, `${world.cwd}/other`, ...path].join(":");
  return world;
}

const installed = (world) =>
  world.ok("cd; find .local -type f 2>/dev/null | LC_ALL=C sort; true").split("\n").filter(Boolean);

test("a checkout installs, upgrades under a running copy, and uninstalls, leaving the memory", () => {
  const world = bare();
  world.ok(INSTALL);
  const files = [
    ".local/bin/borg",
    ".local/share/bash-completion/completions/borg",
    ".local/share/fish/vendor_completions.d/borg.fish",
    ".local/share/man/man1/borg.1",
    ".local/share/zsh/site-functions/_borg",
  ];
  expect(installed(world)).toEqual(files);
  world.ok(`borg run -- ${INSTALL}`);
  expect(installed(world)).toEqual(files);
  world.ok(`${INSTALL} --uninstall`);
  expect([installed(world), world.exists("../store")]).toEqual([[], true]);
});

test.each([
  ["replace", "../home/.local/bin/borg"],
  ["shadow", "other/borg"],
])("it refuses to %s another borg, and offers --name", (_, path) => {
  const world = bare();
  world.write(path, OTHER_BORG);
  expect(world.sh(INSTALL)).toMatchObject({ status: 1, err: expect.stringContaining("--name") });
  expect([world.sh(`${INSTALL} --uninstall`).status, world.ok("borg")]).toEqual([1, "borg 1.4.0\n"]);
});

test("under another name, nothing that it installs or prints calls `borg`", () => {
  const world = bare();
  world.write("other/borg", OTHER_BORG);
  world.ok(`${INSTALL} --name scar --prefix 'my tools'`);
  const setUp = "for s in bash zsh fish; do scar init $s; done; scar setup claude; cat ~/.claude/settings.json";
  const all = world.ok(`cd 'my tools'; PATH=$PWD/bin:$PATH; find share -type f -exec cat {} +; ${setUp}`);
  expect(all.match(/.*(?<![\w./-])borg (?:run|list|hook|init|show).*/g)).toBeNull();
  expect(all).toContain("scar run");
});

describe("a release", () => {
  const out = new World();
  const platform = `${process.platform}-${process.arch}`;
  const archive = `borg-${version}-${platform}.tar.gz`;
  beforeAll(() => void out.ok(`'${process.execPath}' '${ROOT}/scripts/release.ts' --out .`));

  test.each([
    ["as it is", `sh '${out.cwd}/install.sh' '${out.cwd}/${archive}'`],
    ["unpacked", `tar -xzf '${out.cwd}/${archive}'; sh borg-*/install.sh`],
  ])("installs %s", (_, script) => {
    const world = bare();
    world.ok(script);
    expect(world.ok("borg run -- echo works")).toBe("works\n");
  });

  test.each([
    ["a wrong checksum", `cp '${out.cwd}/SHA256SUMS' .; echo >>${archive}`, "checksum"],
    ["no checksum", ":", "SHA256SUMS is missing"],
  ])("with %s installs nothing", (_, damage, cause) => {
    const world = bare();
    const result = world.sh(`cp '${out.cwd}/${archive}' .; ${damage}; ${INSTALL} ${archive}`);
    expect([result.status, result.err, installed(world)]).toEqual([1, expect.stringContaining(cause), []]);
  });
});

test("preparing a git URL undoes the link that npm's nested global install leaves", () => {
  const world = new World();
  world.write(`${world.bin}/npm`, '#!/bin/sh\necho "$@"\n');
  const prepare = `npm_config_global=true npm_config_global_prefix=$HOME npm_package_name=p sh '${ROOT}/scripts/prepare.sh'`;
  world.ok(`mkdir -p ~/lib/node_modules; ln -s "$PWD" ~/lib/node_modules/p`);
  // A plain `npm install -g .` means that link.
  expect(world.ok(`${prepare}; test -L ~/lib/node_modules/p`)).toBe("run -s build\n");
  world.ok(`_PACOTE_NO_PREPARE_=url ${prepare}; rmdir ~/lib/node_modules/p`);
});

test("the demo ends with its scar recalled and applied", () => {
  expect(new World().ok(`sh '${ROOT}/scripts/demo.sh'`)).toMatch(/↳ borg scar: .*editing rates\.json\..*2 of 2/s);
});
