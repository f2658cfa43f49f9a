const ESCAPE_SEQUENCE = /\x1b(?:\[[0-?]{0,40}[ -/]{0,4}[@-~]|\][^\x07\x1b]{0,2000}(?:\x07|\x1b\\))/g;
const CONTROL = /[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028\u2029]/g;
/** Hidden from people but not from models: tag characters, variation selectors, fillers, zero-width and bidi controls. */
const INVISIBLE = /[\p{Cf}\p{Default_Ignorable_Code_Point}]/gu;

/** Plain ASCII is spared the time that it takes to compile a pattern of Unicode properties. */
export function withoutInvisibles(text: string, replacement: (found: string) => string = () => ""): string {
  return /[^\x00-\x7f]/.test(text) ? text.replace(INVISIBLE, replacement) : text;
}

export function withoutEscapes(text: string): string {
  return text.replace(ESCAPE_SEQUENCE, "");
}

/** Cuts text to `limit` characters, ending in an ellipsis if anything was lost. */
export function cut(text: string, limit: number): string {
  return text.length <= limit ? text : `${text.slice(0, limit - 1).toWellFormed()}…`;
}

/** One line of anyone's text, safe for a terminal and for a model. Indentation and tabs survive. */
export function printableLine(text: string): string {
  return withoutInvisibles(withoutEscapes(text).replace(CONTROL, " ")).replaceAll("<|", "< |");
}

/** Anyone's text as a short phrase inside a line of borg's. */
export function printable(text: string, limit: number): string {
  return cut(printableLine(text).replaceAll("\t", " ").trim(), limit);
}

/** JSON that is as safe to print as `printable` text, and still parses to the exact value. */
export function printableJson(value: unknown, indent?: number): string {
  const escaped = (found: string): string =>
    found.replace(/./gs, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
  const json = JSON.stringify(value, null, indent).replace(/[\x7f-\x9f\u2028\u2029]|<(?=\|)|#(?=#\[)/g, escaped);
  return withoutInvisibles(json, escaped);
}
