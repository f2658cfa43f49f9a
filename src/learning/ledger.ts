/** What can become of a hint in a session. */
export const DEEDS = ["named", "opened", "acted", "held"] as const;

export type Deed = (typeof DEEDS)[number];

/** The IDs of the records that each deed was done to, in order, each once. */
export type Readout = Record<Deed, string[]>;

export function readoutOf(lines: { deed: Deed; id: string }[]): Readout {
  const ids = (deed: Deed): string[] => [...new Set(lines.filter((line) => line.deed === deed).map(({ id }) => id))];
  return { named: ids("named"), opened: ids("opened"), acted: ids("acted"), held: ids("held") };
}
