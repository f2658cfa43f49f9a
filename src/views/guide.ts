import type { Guide } from "../learning/recall/guide/guide.ts";
import type { Section, Tip } from "../learning/recall/guide/tip.ts";
import { NAME } from "../support/name.ts";
import { pasteable, type Room, tipPhrase } from "./tip.ts";

const ROOM: Room = { error: 70 };
const HEADINGS: Record<Section, string> = {
  setup: "## Set up, in this order",
  habits: "## Commands that work here",
  machine: "## On this machine",
};

export const UNTRIED = " (shared, unverified)";
export const NO_GUIDE =
  `Nothing is known yet that a newcomer would need. \`${NAME} learn\` reads your coding agents' past sessions, ` +
  `and ${NAME} learns from each error that you overcome.`;

/** Each section that has something to say: its heading and its lines. */
export function sectionsOf(guide: Partial<Guide>): { heading: string; lines: string[] }[] {
  return (Object.keys(HEADINGS) as Section[]).flatMap((section) => {
    const lineOf = (tip: Tip, nth: number): string =>
      `${section === "setup" ? `${nth + 1}.` : "-"} ${tipPhrase(tip, ROOM)}${tip.untried ? UNTRIED : ""}`;
    const lines = guide[section]?.map(lineOf) ?? [];
    return lines.length > 0 ? { heading: HEADINGS[section], lines } : [];
  });
}

/** Markdown. Empty if there is nothing to say. */
export function guideText(guide: Guide): string {
  return sectionsOf(guide)
    .map(({ heading, lines }) => [heading, ...lines].join("\n"))
    .join("\n\n");
}

export function guideJson(guide: Guide): Record<string, unknown[]> {
  const entryOf = (tip: Tip): unknown => ({
    cmd: pasteable(tip).join(" && ") || null,
    error_line: tip.error_line || null,
    id: tip.id,
    text: tipPhrase(tip, ROOM),
    unverified: tip.untried,
  });
  return { setup: guide.setup.map(entryOf), habits: guide.habits.map(entryOf), machine: guide.machine.map(entryOf) };
}
