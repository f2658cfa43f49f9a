import { expect, test } from "bun:test";
import { Screen } from "../../src/process/screen.ts";
import { Random } from "../../src/sources/replay/random.ts";

test.each([
  ["", true],
  ["done\r\n", true],
  ["\x1b[31mfailed\n\x1b[0m\x1b[?25h", true],
  ["\x1b[2J\x1b[3J\x1b[Hfailed\n", true],
  ["done\n⠙\x1b[1G\x1b[0K", true],
  ["\x1b[?1049hmenu\n\x1b[?1049l\n", true],
  ["Password: ", false],
  ["done\n50%\r", false],
  ["\x1b[?1049hmenu\n", false],
  ["\x1b[?47hmenu\n", false],
  ["1 of 3\n\x1b[1A\x1b[2K2 of 3\n", false],
])("after %j, a line may be added: %p", (output, isFree) => {
  const random = new Random(3);
  const bytes = Buffer.from(output);
  // However the output is cut into pieces.
  for (let round = 0; round < 30; round++) {
    const screen = new Screen();
    for (let at = 0; at < bytes.length; ) {
      const next = at + random.between(1, 8);
      screen.push(bytes.subarray(at, next));
      at = next;
    }
    expect(screen.isFree).toBe(isFree);
  }
});
