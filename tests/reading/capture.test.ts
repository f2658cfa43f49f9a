import { expect, test } from "bun:test";
import fc from "fast-check";
import { Capture } from "../../src/reading/clean/capture.ts";
import { read } from "../../src/reading/read.ts";
import { Random } from "../../src/sources/replay/random.ts";
import { SEEDED, TRACEBACK } from "./fixtures.ts";

const steps = (bytes: number) => "step 42 t=0.42 ok\n".repeat(bytes / 18);

/** Feeds the bytes through one buffer that is overwritten after each push, as a relay does. */
function captured(output: string | Uint8Array, sizes = [65536]): string {
  const bytes = typeof output === "string" ? Buffer.from(output) : output;
  const capture = new Capture();
  const reused = new Uint8Array(Math.max(...sizes));
  for (let at = 0, turn = 0; at < bytes.length; turn++) {
    const chunk = bytes.subarray(at, at + (sizes[turn % sizes.length] ?? 1));
    reused.set(chunk);
    capture.push(reused.subarray(0, chunk.length));
    reused.fill(33, 0, chunk.length);
    at += chunk.length;
  }
  return capture.text();
}

test("short output is kept whole in any chunking", () => {
  const sizes = fc.array(fc.integer({ min: 1, max: 9 }), { minLength: 1 });
  const property = fc.property(fc.string({ unit: "grapheme" }), sizes, (text, chunks) => {
    expect(captured(`>>${text}`, chunks)).toBe(`>>${text}`);
  });
  fc.assert(property, SEEDED);
});

test("half a megabyte is kept whole", () => {
  expect(captured(steps(512 * 1024)) === steps(512 * 1024)).toBe(true);
});

test("a cause in the middle survives wherever it lies and however it arrives", () => {
  const sizes = fc.array(fc.integer({ min: 500, max: 1 << 20 }), { minLength: 1 });
  const nearASeam = fc.tuple(
    fc.integer({ min: 1, max: 3 }),
    fc.constantFrom(0, -4096),
    fc.integer({ min: -200, max: 40 }),
  );
  const property = fc.property(nearASeam, sizes, ([block, seam, offset], chunks) => {
    const output = steps(block * 131072 + seam + offset) + TRACEBACK + steps(800_000);
    const text = captured(output, chunks);
    expect(text.includes(TRACEBACK)).toBe(true);
    expect(text === captured(output)).toBe(true);
  });
  fc.assert(property, { ...SEEDED, numRuns: 60 });
});

test("one error repeated on every line leaves room for another", () => {
  const noise = Array.from({ length: 20_000 }, (_, i) => `worker ${i}: error: retrying the upload\n`).join("");
  expect(captured(noise + TRACEBACK + noise).includes(TRACEBACK)).toBe(true);
});

test("what is kept is bounded when every line is a different error", () => {
  const lines = Array.from({ length: 100_000 }, (_, i) => `error: no account ${i.toString(36)} in the ledger\n`);
  const text = captured(lines.join(""));
  expect(text.length).toBeLessThan(900_000);
  expect([text.startsWith(lines[0] ?? "-"), text.endsWith(lines.at(-1) ?? "-")]).toEqual([true, true]);
});

test("the end survives a line that is longer than the capture", () => {
  expect(read(captured(`${"a".repeat(2e6)}\n${TRACEBACK}`)).causes[0]?.line).toBe("ValueError: naive datetime");
});

test.each([
  ["UTF-8 with a mark", Buffer.from(`\ufeff${TRACEBACK}`)],
  ["UTF-16", Buffer.from(`\ufeff${TRACEBACK}`, "utf16le")],
  ["big-endian UTF-16", Buffer.from(`\ufeff${TRACEBACK}`, "utf16le").swap16()],
])("%s is decoded", (_, bytes) => {
  expect(captured(bytes, [3])).toBe(TRACEBACK);
});

test("long UTF-16 keeps its end", () => {
  expect(captured(Buffer.from(`\ufeff${steps(500_000)}${TRACEBACK}`, "utf16le")).endsWith(TRACEBACK)).toBe(true);
});

test("invalid bytes are replaced, and no output is empty text", () => {
  expect([captured(Buffer.from("caf\xe9 \xff", "latin1")), captured("")]).toEqual(["caf\ufffd \ufffd", ""]);
});

test("what came after a point is given whole, or as its last lines", () => {
  const random = new Random(5);
  const capture = new Capture();
  let all = "";
  for (let round = 0; round < 200; round++) {
    const size = capture.size;
    const lines = `line ${round}\n`.repeat(random.between(0, 1500));
    capture.push(Buffer.from(lines));
    all += lines;
    const given = capture.since(size, 8192);
    expect(lines.length <= 8192 ? given === lines : all.endsWith(`\n${given}`) && given.length > 8000).toBe(true);
  }
});
