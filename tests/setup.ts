import { afterAll } from "bun:test";
import { rmSync } from "node:fs";
import { scratch } from "./world.ts";

afterAll(() => rmSync(scratch, { recursive: true, force: true }), 120_000);
