import { isTerminal, jsonText, write } from "./output.ts";

const BATCH = 64 * 1024;

/** Prints texts as they come, with nothing between them. */
export function printEach(texts: Iterable<string>): void {
  let batch = "";
  for (const text of texts) {
    batch += text;
    if (batch.length < BATCH) continue;
    write(1, batch);
    batch = "";
  }
  write(1, batch);
}

function* arrayTexts(items: Iterable<unknown>, indent: number | undefined): Generator<string> {
  const end = indent ? "\n]" : "]";
  let before = "[";
  for (const item of items) {
    yield before + jsonText([item], indent).slice(1, -end.length);
    before = ",";
  }
  yield `${before === "[" ? "[]" : end}\n`;
}

/** Prints what `printJson` would for an array, an item at a time. */
export function printJsonArray(items: Iterable<unknown>): void {
  printEach(arrayTexts(items, isTerminal(1) ? 2 : undefined));
}
