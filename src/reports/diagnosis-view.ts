import { agentText } from "../support/agent-text.ts";
import type { Paint } from "../support/paint.ts";
import { printable, printableJson } from "../support/printable.ts";
import { quotedCommand } from "../views/wording.ts";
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
  let nth = 0;
  for (const { target, trigger, intervention, evidence_count } of interventions) {
    const count = paint("yellow", `${evidence_count}×`.padEnd(3));
    const title = `${count} ${paint("bold", printable(target, TARGET_LIMIT))}`;
    const lines = [
      title,
      ...indented(trigger),
      ...indented(`To do: ${intervention}`).map((line) => paint("green", line)),
    ];
    yield `${nth++ > 0 ? "\n" : ""}${lines.join("\n")}\n`;
  }
}

/** A block for AGENTS.md. */
export function* diagnosisMarkdown({ interventions }: Diagnosis): Generator<string> {
  let title = "## Recurring failures\n";
  for (const [layer, words] of Object.entries(LAYERS)) {
    let heading = `\n### ${words}\n\n`;
    for (const each of interventions) {
      if (each.layer !== layer) continue;
      const item = `- ${quotedCommand(each.target, TARGET_LIMIT)}: ${each.trigger} ${each.intervention}\n`;
      // A comment in an error's text would hide words from the person who reviews the file, but not from an agent.
      yield title + heading + agentText(item).replaceAll("<!--", "<! --");
      title = heading = "";
    }
  }
}

export function* diagnosisJson({ interventions, parse_errors }: Diagnosis): Generator<string> {
  yield '{"interventions":[';
  let nth = 0;
  for (const each of interventions) yield (nth++ > 0 ? "," : "") + printableJson(each);
  yield `],"parse_errors":${parse_errors}}\n`;
}
