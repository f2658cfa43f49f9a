import { expect, test } from "bun:test";
import { Random } from "../../../src/sources/replay/random.ts";
import { holdsCommands } from "../../../src/sources/shell/history-match.ts";
import { parseNotes } from "../../../src/sources/shell/notes.ts";
import { serviceOf, stepsOfEnded } from "../../../src/sources/shell/steps.ts";

test.each([
  ["make", ["make"], true],
  ["cd api&&  make  -j8 >log 2>&1", ["cd api", "make -j8 > log 2>&1"], true],
  ["make &>log", ["make &> log"], true],
  ["for i in 1 2; do ./gen.sh $i; done", ["for i in 1 2", "./gen.sh $i"], true],
  ["make \\\n  all # now", ["make all"], true],
  ["make", ["make secret"], false],
  ["make all", ["make"], false],
  ["./broken.sh && make", ["./gen.sh", "make"], false],
])("the history's %j holds %j: %p", (line, commands, holds) => {
  expect(holdsCommands(line, commands)).toBe(holds);
});

test.each([
  ["7.250000000", 7250],
  ["7,2501", 7251],
  ["7.N", 7999],
  ["", undefined],
])("a line that ended at %j is timed at %p", (end, ms) => {
  const notes = parseNotes(`\x1eended\x1f1\x1f${end}\x1f0\x1eshell\x1ffish\x1f7-1\x1f`);
  expect(notes.ended[0].end).toBe(ms);
});

test("damaged notes never throw, and a line that starts with a space is never a step", () => {
  const random = new Random(14);
  const record = (...fields) => `\x1e${fields.join("\x1f")}`;
  const line = (number, text) => record("ended", number, "1,5", 0, 0, "/", "", "", "", text);
  const whole = line(2, " touch unlisted") + line(1, "touch listed") + record("shell", "zsh", "7-1", "");
  const textsIn = (notes) =>
    (notes?.ended ?? [])
      .flatMap((note) => [...stepsOfEnded(note, notes), ...serviceOf(note, notes, false)])
      .map(({ text }) => text);
  expect(parseNotes(whole).ended.map(({ number, end }) => [number, end])).toEqual([
    [1, 1500],
    [2, 1500],
  ]);
  expect(textsIn(parseNotes(whole))).toEqual(["touch listed", "touch listed"]);
  for (let round = 0; round < 300; round++) {
    const at = random.between(0, whole.length);
    const damaged = random.pick([
      whole.slice(at),
      whole.slice(0, at) + whole.slice(whole.lastIndexOf("\x1e")),
      `${whole.slice(0, at)}\x1e${whole.slice(at)}`,
    ]);
    expect(textsIn(parseNotes(damaged)).join()).not.toContain("unlisted");
  }
});
