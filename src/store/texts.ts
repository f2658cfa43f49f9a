/** The fields that hold IDs, hashes and names of kinds, which nobody typed or printed. */
const NOT_TEXT = new Set([
  ..."reader key id repo tree session missed_in met_in unneeded_in gave_way_to fp fps family print prints hint followed".split(
    " ",
  ),
  ..."kind class origin outcome via role step ended how because gap patch_gap".split(" "),
]);

type Fields = Record<string, unknown>;

/** Every text in a stored value, whatever its form. A variable also gives `NAME=text`. */
export function textsIn(value: unknown, texts: string[] = []): string[] {
  if (typeof value === "string") texts.push(value);
  if (typeof value !== "object" || value === null) return texts;
  const { name, text } = value as Fields;
  if (typeof name === "string" && typeof text === "string") texts.push(`${name}=${text}`);
  for (const field in value) if (!NOT_TEXT.has(field)) textsIn((value as Fields)[field], texts);
  return texts;
}

/** A stored value with each of its texts changed. */
export function withTexts(value: unknown, change: (text: string) => string): unknown {
  if (typeof value === "string") return change(value);
  if (Array.isArray(value)) return value.map((item) => withTexts(item, change));
  if (typeof value !== "object" || value === null) return value;
  const fields = Object.entries(value).map(([name, old]) => [name, NOT_TEXT.has(name) ? old : withTexts(old, change)]);
  const changed: Fields = Object.fromEntries(fields);
  // `fix` must not write `***` into a file.
  const gap = "patch_gap" in changed ? "patch_gap" : "gap";
  if (changed.patch !== (value as Fields).patch) changed[gap] ??= "masked";
  return changed;
}
