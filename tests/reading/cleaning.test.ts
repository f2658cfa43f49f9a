import { expect, test } from "bun:test";
import fc from "fast-check";
import { linesOf } from "../../src/reading/clean/lines.ts";
import { read } from "../../src/reading/read.ts";
import { SEEDED, TRACEBACK } from "./fixtures.ts";

const shown = (output: string) => linesOf(output).map((line) => line.shown);
const pieces = fc.constantFrom(
  "\x1b[31m",
  "\x1b[",
  "\x1b]0;t\x07",
  "\x1b[1A",
  "\r",
  "\n",
  "\b",
  "\0",
  "\u202e",
  "  ",
  "error: ",
  "a.c:3: ",
  "E   ",
  "FAIL x",
  "Caused by:",
  "cannot open ",
  "'x'",
  "é",
);
const messy = fc.array(fc.oneof(pieces, fc.string()), { maxLength: 40, size: "max" }).map((parts) => parts.join(""));

test.each([
  ["colours", "\x1b[1;31merror\x1b[0m\x1b(B: x", ["error: x"]],
  ["a link", "\x1b]8;;file:///a\x1b\\a.c\x1b]8;;\x1b\\", ["a.c"]],
  ["CRLF", "a\r\nb\r\r\n", ["a", "b", ""]],
  ["a progress bar", "10% of many\r55%\r\x1b[2Kdone", ["done"]],
  ["a spinner", "⠙\x1b[1G\x1b[0Kdone", ["done"]],
  ["backspaces", "ab\b\bcd", ["cd"]],
  ["a redraw", "kept\nold\nold\n\x1b[2A\x1b[Jnew", ["kept", "new"]],
])("%s is shown as on a terminal", (_, output, lines) => {
  expect(shown(output)).toEqual(lines);
});

test.each([
  "2026-03-01T10:11:12.1234567Z ",
  "build\ttest\t2026-03-01T10:11:12.1Z ",
  "api-1  | ",
  "api  | ",
  "@shop/api:test: ",
  "web:build: ",
  "packages/api test: ",
  "[0] ",
  "[api] ",
  "[pod/api-1/app] ",
  "Mar  1 10:11:12 host app[12]: ",
  "#8 0.512 ",
])("the prefix %j changes nothing", (prefix) =>
  expect(read(TRACEBACK.replace(/^(?=.)/gm, prefix))).toEqual(read(TRACEBACK)),
);

test("colours anywhere change nothing", () => {
  const painted = (places: number[]) =>
    [...TRACEBACK].map((character, i) => (places.includes(i) ? `\x1b[3${i % 8}m${character}` : character)).join("");
  const property = fc.property(fc.array(fc.nat(TRACEBACK.length)), (places) => {
    expect(shown(painted(places))).toEqual(shown(TRACEBACK));
  });
  fc.assert(property, SEEDED);
});

test("any output gives short, clean causes whose evidence re-keys them", () => {
  const property = fc.property(messy, (output) => {
    for (const { line, evidence, fp } of read(output).causes) {
      expect(line).toMatch(/^[^\x00-\x1f\u202e]{1,500}$/);
      expect(evidence.length).toBeLessThanOrEqual(12);
      expect(read(evidence.join("\n")).causes.map((cause) => cause.fp)).toContain(fp);
    }
  });
  fc.assert(property, SEEDED);
});
