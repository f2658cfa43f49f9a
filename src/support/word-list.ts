/** Whether a list of words separated by spaces holds this one. */
export function lists(list: string | undefined, word: string): boolean {
  return list !== undefined && word !== "" && !word.includes(" ") && ` ${list} `.includes(` ${word} `);
}

/** Whether a list has a pattern like `-Wno-error*` that this word fits. */
export function fits(list: string | undefined, word: string): boolean {
  if (!list?.includes("*")) return false;
  const patterns = list.toLowerCase().split(" ");
  return patterns.some((pattern) => pattern.endsWith("*") && word.toLowerCase().startsWith(pattern.slice(0, -1)));
}

/** The entry whose key lists this name. */
export function entryFor<Entry>(table: Record<string, Entry>, name: string): [key: string, Entry] | undefined {
  const key = Object.keys(table).find((names) => lists(names, name));
  return key === undefined ? undefined : [key, table[key] as Entry];
}
