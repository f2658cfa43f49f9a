import type { Guide } from "../learning/recall/guide/guide.ts";
import { agentText } from "../support/agent-text.ts";
import { sectionsOf, UNTRIED } from "./guide.ts";

const ITEM = /^(?:-|\*|\d+\.) +/;

/** Outside code, nothing may be HTML, a link or an image, nor `@file`, which makes Claude Code and Gemini read that file. */
function inert(line: string): string {
  const escaped = (text: string): string =>
    text
      .replaceAll("<", "&lt;")
      .replaceAll("-->", "--&gt;")
      .replace(/\](?=[(:[])/g, "] ")
      .replace(/(?<![\w'])@/g, "&#64;");
  const pieces = agentText(line).split("`");
  return pieces.map((text, nth) => (nth % 2 === 1 ? text : escaped(text))).join("`");
}

/** The part of a guide that holds on any machine, as Markdown formatters would leave it. */
export function blockLines({ setup, habits }: Guide): string[] {
  return sectionsOf({ setup, habits }).flatMap(({ heading, lines }) => [heading, "", ...lines.map(inert), ""]);
}

/** A line of a block. Its advice is the same whichever error it quotes. */
export interface Item {
  advice: string;
  isStep: boolean;
  untried: boolean;
}

export function itemsIn(lines: string[]): Item[] {
  // A formatter may have wrapped them.
  return lines
    .join("\n")
    .split(/\n(?=(?:[-*]|\d+\.|##) )/)
    .map((line) => line.trim().replace(/\s*\n/g, " "))
    .filter((line) => ITEM.test(line))
    .map((line) => ({
      advice: line
        .trim()
        .replace(ITEM, "")
        .replace(UNTRIED, "")
        .replace(/(?<=`|running\)), for "[^"]*"|(?<=\()shared (?=note: )/g, ""),
      isStep: /^\d/.test(line),
      untried: line.trim().endsWith(UNTRIED),
    }));
}
