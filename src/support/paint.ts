const STYLES = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33, cyan: 36 };

export type Style = keyof typeof STYLES;

export type Paint = (style: Style, text: string) => string;

export const plain: Paint = (_, text) => text;

/** Colours for a terminal that wants them. */
export function paintFor(isTerminal: boolean): Paint {
  if (!isTerminal || process.env.NO_COLOR || process.env.TERM === "dumb") return plain;
  return (style, text) => text && `\x1b[${STYLES[style]}m${text}\x1b[0m`;
}
