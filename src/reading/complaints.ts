/** What a shell or a program says when it cannot start on what it was given. */
const COMPLAINT =
  /not found|no such |no matches found|no module named|(?:unknown|unrecognized|illegal|invalid|unexpected) (?:\w+ ){0,2}(?:flag|option|field|command|subcommand|revision|argument|choice)|did not match|missing script|^no \w+ matched|\bnone of the |are ignored by/gim;
/** A line of a file, a diff or a search only quotes one. */
const QUOTED = /^(?:\s{2}|[\t+\-#*/>|]|\d+[:\t-]|\S+[:-]\d+[:-](?<!sh:\d+:|\):\d+:|cd:\d+:))/;
const SEARCHED = 64 * 1024;
const LONGEST = 400;
const MOST = 3;

export function complains(line: string): boolean {
  return line.search(COMPLAINT) >= 0;
}

/** The lines of an output that may be such complaints. It is cheap enough for the output of every command. */
export function complaintsIn(output: string): string[] {
  const text = output.slice(-SEARCHED);
  const lines = new Set<string>();
  for (const { index } of text.matchAll(COMPLAINT)) {
    const end = text.indexOf("\n", index);
    const line = text.slice(text.lastIndexOf("\n", index) + 1, end < 0 ? undefined : end);
    if (line.length <= LONGEST && !QUOTED.test(line) && lines.add(line).size === MOST) break;
  }
  return [...lines];
}
