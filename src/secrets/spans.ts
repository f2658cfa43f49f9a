export const MASK = "***";

/** Where a secret lies in a text. */
export interface Span {
  start: number;
  end: number;
}

/** The match of a sticky pattern at this place. */
export function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

/** The span of a match, less its first group, which is what leads up to the secret. */
export function spanOf({ 0: whole, 1: lead = "", index }: RegExpExecArray): Span {
  return { start: index + lead.length, end: index + whole.length };
}

export function movedBy(offset: number, spans: Span[]): Span[] {
  return spans.map(({ start, end }) => ({ start: start + offset, end: end + offset }));
}

/** Spans that overlap or touch become one mask. */
export function maskSpans(text: string, spans: Span[]): string {
  let masked = "";
  let done = -1;
  for (const { start, end } of spans.sort((a, b) => a.start - b.start)) {
    if (start > done) masked += text.slice(Math.max(done, 0), start) + MASK;
    done = Math.max(done, end);
  }
  return masked + text.slice(Math.max(done, 0));
}
