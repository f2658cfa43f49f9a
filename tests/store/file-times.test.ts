import { expect, test } from "bun:test";
import { statSync } from "node:fs";
import { fileTimesPass } from "../../src/store/file-times.ts";
import { World } from "../world.ts";

test("a file that is written after the wait is later than the time waited for", async () => {
  const world = new World();
  for (let n = 0; n < 30; n++) {
    const ms = Date.now() + 1;
    await fileTimesPass(ms, world.home);
    world.write(`file${n}`, "");
    expect(statSync(`${world.cwd}/file${n}`).ctimeMs).toBeGreaterThan(ms);
  }
});
