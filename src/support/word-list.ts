/** Whether a list of words separated by spaces holds this one. */
export function lists(list: string | undefined, word: string): boolean {
  return !!list?.includes(word) && word !== "" && !word.includes(" ") && ` ${list} `.includes(` ${word} `);
}

/** Whether a list has a pattern like `-Wno-error*` that this word fits. */
export function fits(list: string | undefined, word: string): boolean {
  if (!list?.includes("*")) return false;
  const patterns = list.toLowerCase().split(" ");
  return patterns.some((pattern) => pattern.endsWith("*") && word.toLowerCase().startsWith(pattern.slice(0, -1)));
}

/** The entry whose key lists this name. */
export function entryFor<Entry>(table: Record<string, Entry>, name: string): [key: string, Entry] | undefined {
  for (const key in table) if (key.includes(name) && lists(key, name)) return [key, table[key] as Entry];
  return undefined;
}
