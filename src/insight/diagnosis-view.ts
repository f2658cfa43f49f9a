import { quotedCommand } from "../memory/wording.ts";
import type { Paint } from "../text/paint.ts";
import { printable } from "../text/printable.ts";
import { type Intervention, LAYERS, type Layer } from "./intervention.ts";

const TARGET_LIMIT = 100;
const INDENT = "    ";

/** Breaks a text between words, but not within a command, which must stay fit to paste. */
function wrapped(text: string, columns: number): string[] {
  const lines: string[] = [];
  for (const word of text.match(/(?:`[^`]*`|\S)+/g) ?? []) {
    const last = lines.at(-1);
    if (last !== undefined && last.length + word.length < columns) lines[lines.length - 1] = `${last} ${word}`;
    else lines.push(word);
  }
  return lines;
}

export function diagnosisView(interventions: Intervention[], paint: Paint, columns: number): string {
  const indented = (text: string): string[] => wrapped(text, columns - INDENT.length).map((line) => INDENT + line);
  return interventions
    .map(({ layer, target, trigger, intervention, evidence_count }) =>
      [
        `${paint("yellow", `${evidence_count}×`.padEnd(3))} ${paint("bold", printable(target, TARGET_LIMIT))}  ${paint("dim", layer)}`,
        ...indented(trigger),
        ...indented(intervention).map((line) => paint("green", line)),
      ].join("\n"),
    )
    .join("\n\n");
}

/** A block for AGENTS.md. */
export function diagnosisMarkdown(interventions: Intervention[]): string {
  const sections = (Object.keys(LAYERS) as Layer[]).flatMap((layer) => {
    const items = interventions
      .filter((each) => each.layer === layer)
      .map(
        ({ target, trigger, intervention }) => `- ${quotedCommand(target, TARGET_LIMIT)}: ${trigger} ${intervention}`,
      );
    return items.length > 0 ? [`### ${LAYERS[layer]}`, items.join("\n")] : [];
  });
  // A comment in an error's text would hide words from the person who reviews the file, but not from an agent.
  return sections.length > 0 ? ["## Recurring failures", ...sections].join("\n\n").replaceAll("<!--", "<! --") : "";
}
