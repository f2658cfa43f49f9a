import { expect, test } from "bun:test";
import { ERROR, Repository, ROOT, World } from "../world.ts";

const DENO = `NO_COLOR=1 DENO_NO_UPDATE_CHECK=1 '${ROOT}/node_modules/.bin/deno' run -A`;
const BUN = `'${process.execPath}'`;
const OUTPUT = "KeyError: 'rates'";

/** What a program gets from the library, beside what the binary says. */
function compare(world, runtime, specifier) {
  world.write(
    "app.mjs",
    `import { fingerprint, shape } from "${specifier}";
    console.log(JSON.stringify([fingerprint("${OUTPUT}"), shape("uv run pytest -k x | tail")]));`,
  );
  expect(world.json(`${runtime} app.mjs`)).toEqual([world.json("borg fingerprint --json", OUTPUT), "pytest"]);
}

test.each([
  ["Bun", BUN],
  ["Deno", `${DENO} --config '${ROOT}/deno.json'`],
])("%s imports mod.ts from a checkout", (_, runtime) => compare(new World(), runtime, `${ROOT}/mod.ts`));

test.each([
  ["Bun", BUN],
  ["Deno", DENO],
  ["Node", "node"],
])("%s imports the installed package", (_, runtime) => {
  const world = new World();
  world.write("package.json", '{"dependencies": {"borg-scars": "*"}}');
  world.ok(`mkdir -p node_modules/borg-scars/dist; cd node_modules/borg-scars
    cp -R '${ROOT}/package.json' '${ROOT}/mod.ts' '${ROOT}/src' .; cp '${ROOT}/dist/library.js' dist
    ln -s '${ROOT}/node_modules' .`);
  compare(world, runtime, "borg-scars");
});

test("Deno runs mod.ts as the program, on the binary's store", () => {
  const repo = new Repository();
  const job = `${DENO} '${ROOT}/mod.ts' run -- ./job.sh`;
  expect(repo.sh(job)).toMatchObject({ status: 1, err: `${ERROR}\n` });
  repo.ok(`echo ok >state; ${job}; git checkout -q state`);
  expect(repo.fails(job)).toEndWith("it passed after editing state.");
  expect(repo.ok("borg show last")).toContain("+ok");
});
