import { quotedCommand } from "../memory/wording.ts";
import type { Paint } from "../text/paint.ts";
import { printable, printableJson } from "../text/printable.ts";
import { type Diagnosis, LAYERS } from "./intervention.ts";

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

// A large log may give a hundred thousand interventions, so each view comes in pieces.

export function* diagnosisView({ interventions }: Diagnosis, paint: Paint, columns: number): Generator<string> {
  const indented = (text: string): string[] => wrapped(text, columns - INDENT.length).map((line) => INDENT + line);
  for (const [nth, { layer, target, trigger, intervention, evidence_count }] of interventions.entries()) {
    const count = paint("yellow", `${evidence_count}×`.padEnd(3));
    const title = `${count} ${paint("bold", printable(target, TARGET_LIMIT))}  ${paint("dim", layer)}`;
    const lines = [title, ...indented(trigger), ...indented(intervention).map((line) => paint("green", line))];
    yield `${nth > 0 ? "\n" : ""}${lines.join("\n")}\n`;
  }
}

/** A block for AGENTS.md. */
export function* diagnosisMarkdown({ interventions }: Diagnosis): Generator<string> {
  if (interventions.length > 0) yield "## Recurring failures\n";
  for (const [layer, heading] of Object.entries(LAYERS)) {
    const items = interventions.filter((each) => each.layer === layer);
    if (items.length > 0) yield `\n### ${heading}\n\n`;
    // A comment in an error's text would hide words from the person who reviews the file, but not from an agent.
    for (const { target, trigger, intervention } of items)
      yield `- ${quotedCommand(target, TARGET_LIMIT)}: ${trigger} ${intervention}\n`.replaceAll("<!--", "<! --");
  }
}

export function* diagnosisJson({ interventions, parse_errors }: Diagnosis): Generator<string> {
  yield '{"interventions":[';
  for (const [nth, each] of interventions.entries()) yield (nth > 0 ? "," : "") + printableJson(each);
  yield `],"parse_errors":${parse_errors}}\n`;
}
