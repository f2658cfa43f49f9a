import manifest from "../../package.json" with { type: "json" };
import { MASK, type Mask, maskShapes, secretMask } from "../secrets/mask.ts";
import { parseObject, readIfPresent, replaceFile } from "../support/files.ts";
import { textsIn, withTexts } from "./texts.ts";

/** Commands and paths recur from line to line, so this many are remembered with their masked form. */
const REMEMBERED = 20_000;
const SEPARATORS = /[\s="']+/;

/** The words that masking took out of a text. A record also holds them alone, as flags, operands and values. */
function wordsGone(text: string, masked: string): string[] {
  const left = new Set(masked.split(SEPARATORS));
  return text.split(SEPARATORS).filter((word) => word && !left.has(word));
}

/** Masks a stored line of JSON as today's masker would have. A line without a secret comes back as it is. */
export function lineMask(): Mask {
  const known = new Map<string, string>();
  function masked(text: string): string {
    if (known.size > REMEMBERED) known.clear();
    const result = known.get(text) ?? maskShapes(text);
    known.set(text, result);
    return result;
  }
  return (line) => {
    const fields = parseObject(line);
    const telling = textsIn(fields).filter((text) => masked(text) !== text);
    if (telling.length === 0) return line;
    const gone = new Set(telling.flatMap((text) => wordsGone(text, masked(text))));
    const isGone = (text: string): boolean => gone.has(text.replace(/^["']|["']$/g, ""));
    const anywhere = secretMask({}, telling.join("\n"));
    return JSON.stringify(withTexts(fields, (text) => (isGone(text) ? MASK : anywhere(text))));
  };
}

/** Each release knows more secrets than the last, so it goes over a file once. `stamp` says which one did so last. */
export function oncePerRelease(stamp: string, mask: () => void): void {
  if (readIfPresent(stamp)?.toString() === manifest.version) return;
  mask();
  replaceFile(stamp, manifest.version);
}
