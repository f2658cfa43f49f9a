import manifest from "../../package.json" with { type: "json" };
import { MASK, type Mask, recordMask } from "../secrets/mask.ts";
import { parseObject, readIfPresent, replaceFile } from "../support/files.ts";
import { hash64 } from "../support/hash.ts";
import { textsIn, withTexts } from "./texts.ts";

/** The same run recurs from line to line, so this many are remembered to hold no secret. */
const REMEMBERED = 20_000;
const SEPARATORS = /[\s="']+/;

/** The words that masking took out of a text. A record also holds them alone, as flags, operands and values. */
function wordsGone(text: string, masked: string): string[] {
  const left = new Set(masked.split(SEPARATORS));
  return text.split(SEPARATORS).filter((word) => word && !left.has(word));
}

/** Masks a stored line of JSON as today's masker would have. A line without a secret comes back as it is. */
export function lineMask(): Mask {
  const clean = new Set<string>();
  return (line) => {
    const fields = parseObject(line);
    const texts = textsIn(fields);
    const print = hash64(texts.join("\0"));
    if (clean.has(print)) return line;
    const mask = recordMask(fields);
    const telling = [...new Set(texts)].filter((text) => mask(text) !== text);
    if (telling.length === 0) {
      if (clean.size < REMEMBERED) clean.add(print);
      return line;
    }
    const gone = new Set(telling.flatMap((text) => wordsGone(text, mask(text))));
    const isGone = (text: string): boolean => gone.has(text.replace(/^["']|["']$/g, ""));
    return JSON.stringify(withTexts(fields, (text) => (isGone(text) ? MASK : mask(text))));
  };
}

/** Each release knows more secrets than the last, so it goes over a file once. `stamp` says which one did so last. */
export function oncePerRelease(stamp: string, mask: () => void): void {
  if (readIfPresent(stamp)?.toString() === manifest.version) return;
  mask();
  replaceFile(stamp, manifest.version);
}
