import { compiled } from "./compiled.ts";
import { javascript } from "./javascript.ts";
import { others } from "./others.ts";
import { python } from "./python.ts";
import { entryFor, type Tool } from "./tool.ts";

export function toolNamed(name: string): Tool | undefined {
  for (const table of [python, javascript, compiled, others]) {
    const entry = entryFor(table, name);
    if (entry) return entry[1];
  }
  return undefined;
}
