const ESCAPE_SEQUENCE = /\x1b(?:\[[0-?]{0,40}[ -/]{0,4}[@-~]|\][^\x07\x1b]{0,2000}(?:\x07|\x1b\\))/g;
const CONTROL = /[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028\u2029]/g;
/** Bidirectional controls, zero-width characters and the tags that hide text from people but not from models. */
const INVISIBLE = /[\u061c\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]|\udb40[\udc00-\udc7f]/g;

export function withoutEscapes(text: string): string {
  return text.replace(ESCAPE_SEQUENCE, "");
}

/** Cuts text to `limit` characters, ending in an ellipsis if anything was lost. */
export function cut(text: string, limit: number): string {
  return text.length <= limit ? text : `${text.slice(0, limit - 1).toWellFormed()}…`;
}

/** One line of anyone's text, safe for a terminal and for a model. Indentation and tabs survive. */
export function printableLine(text: string): string {
  return withoutEscapes(text).replace(CONTROL, " ").replace(INVISIBLE, "").replaceAll("<|", "< |");
}

/** Anyone's text as a short phrase inside a line of borg's. */
export function printable(text: string, limit: number): string {
  return cut(printableLine(text).replaceAll("\t", " ").trim(), limit);
}

/** JSON that is as safe to print as `printable` text, and still parses to the exact value. */
export function printableJson(value: unknown, indent?: number): string {
  const escaped = (found: string): string =>
    found.replace(/./gs, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
  return JSON.stringify(value, null, indent)
    .replace(/[\x7f-\x9f\u2028\u2029]|<(?=\|)/g, escaped)
    .replace(INVISIBLE, escaped);
}
