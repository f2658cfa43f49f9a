import { afterAll, setDefaultTimeout } from "bun:test";
import { rmSync } from "node:fs";
import { scratch } from "./world.ts";

setDefaultTimeout(120_000);
afterAll(() => rmSync(scratch, { recursive: true, force: true }));
