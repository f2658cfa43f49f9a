import { expect, test } from "bun:test";
import fc from "fast-check";
import xxhash from "xxhash-wasm";
import { hash64 } from "../../src/support/hash.ts";
import { SEEDED } from "../reading/fixtures.ts";

test("the hash is xxHash64 with seed 0", () => {
  expect(hash64("")).toBe("ef46db3751d8e999");
});

test("Bun's hash agrees with the one that other runtimes use", async () => {
  const { h64ToString } = await xxhash();
  const property = fc.property(fc.string({ unit: "binary", maxLength: 200, size: "max" }), (text) => {
    expect(hash64(text)).toBe(h64ToString(text));
  });
  fc.assert(property, SEEDED);
});
