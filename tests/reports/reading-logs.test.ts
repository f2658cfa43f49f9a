import { expect, test } from "bun:test";
import fc from "fast-check";
import { Counter } from "../../src/reports/counter.ts";
import { diagnoseFile } from "../../src/reports/diagnose.ts";
import { objectsIn } from "../../src/support/json-lines.ts";

const QUICK = { seed: 1, numRuns: 100 };
const text = fc.string({ unit: "binary" });

function pieces(bytes, size) {
  return Array.from({ length: Math.ceil(bytes.length / size) }, (_, nth) =>
    bytes.subarray(nth * size, (nth + 1) * size),
  );
}

test("lines read the same in any encoding, with any ending, however they are cut", () => {
  const saved = fc.record({
    encoding: fc.constantFrom("utf8", "utf16le"),
    ending: fc.constantFrom("\n", "\r\n", "\n \n"),
    size: fc.integer({ min: 2, max: 40 }),
  });
  const property = fc.property(fc.array(fc.record({ text })), saved, (values, { encoding, ending, size }) => {
    const bytes = Buffer.from(`\ufeff${values.map((value) => JSON.stringify(value)).join(ending)}`, encoding);
    expect(Array.from(objectsIn(pieces(bytes, size)), ({ value }) => value)).toEqual(values);
  });
  fc.assert(property, QUICK);
});

test("a line that is too long costs only itself", () => {
  const bytes = Buffer.from(`{"a":1}\n{"b":"${"x".repeat(100)}"}\n{"c":3}`);
  expect(Array.from(objectsIn(pieces(bytes, 7), 50), ({ value }) => value)).toEqual([{ a: 1 }, undefined, { c: 3 }]);
});

test("the counter counts like a map", () => {
  const property = fc.property(fc.array(text), fc.nat(3000), fc.array(text), (some, many, later) => {
    const keys = [...some, ...Array.from({ length: many }, (_, nth) => `${nth % 1500}`), ...some, ...later].map(
      (key) => `k${key}`,
    );
    const counter = new Counter();
    for (const key of keys) counter.add(key);
    const expected = Array.from(Map.groupBy(keys, String), ([key, { length }]) => [key, length]);
    expect(Array.from(counter.atLeast(1), (place) => [counter.keyAt(place), counter.countAt(place)])).toEqual(expected);
  });
  fc.assert(property, { ...QUICK, numRuns: 20 });
});

test("a new key after a long repeated one starts with no count and no mark", () => {
  const counter = new Counter();
  const places = ["run_integration_tests", "run_integration_tests", "ls", "cat"].map((key) => counter.add(key));
  expect(Array.from(counter.atLeast(1), (place) => counter.countAt(place))).toEqual([2, 1, 1]);
  expect(places.map((place) => counter.markAt(place))).toEqual([0, 0, 0, 0]);
});

test("no value in any field of any kind of line stops a diagnosis", () => {
  const run = { start: 1, ms: 2, session: "s", cmd: "make", exit: 2 };
  const sound = [
    { kind: "action_failed", action_id: "a", proposal_id: "p", data: { error: "x" } },
    { event: "run", ...run, output: "Error: x" },
    {
      v: 1,
      ...run,
      tree: "t",
      outcome: "fail",
      shape: "make",
      dir: ".",
      role: "build",
      fps: ["f"],
      error_line: "x",
      class: "failed",
      closed: [],
    },
  ];
  const damaged = fc
    .constantFrom(...sound)
    .chain((line) =>
      fc
        .tuple(fc.constantFrom(...Object.keys(line)), fc.jsonValue())
        .map(([key, value]) => ({ ...line, [key]: value })),
    );
  const property = fc.property(fc.array(damaged), (lines) => {
    const { interventions, parse_errors } = diagnoseFile(
      [Buffer.from(lines.map((line) => JSON.stringify(line)).join("\n"))],
      1,
    );
    expect([...interventions].length + parse_errors).toBeLessThanOrEqual(2 * lines.length);
  });
  fc.assert(property, QUICK);
});
