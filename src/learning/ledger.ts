/** What can become of a hint in a session. */
export const HINT_EVENTS = ["named", "opened", "acted", "held"] as const;

export type HintEvent = (typeof HINT_EVENTS)[number];

/** The IDs of the records that each deed was done to, in order, each once. */
export type Readout = Record<HintEvent, string[]>;

export function readoutOf(lines: { deed: HintEvent; id: string }[]): Readout {
  const ids = (deed: HintEvent): string[] => [
    ...new Set(lines.filter((line) => line.deed === deed).map(({ id }) => id)),
  ];
  return { named: ids("named"), opened: ids("opened"), acted: ids("acted"), held: ids("held") };
}
