import { getNodeValue, type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import { decodeText } from "../support/decode.ts";
import { nearest } from "../support/nearest.ts";
import { printable } from "../support/printable.ts";
import { isSetting, problemWith, SCHEMAS, USER_ONLY } from "./fields.ts";
import { type LoadedSettings, merged, SETTINGS_LIMIT, type Settings } from "./settings.ts";

export interface SettingsFile {
  path: string;
  bytes: Uint8Array;
  /** It is the user's own. */
  trusted: boolean;
}

interface Problem {
  offset: number;
  text: string;
}

function fieldProblem(key: Node, value: Node, trusted: boolean): Problem | undefined {
  const name = String(key.value);
  if (!isSetting(name)) {
    const meant = nearest(name, Object.keys(SCHEMAS));
    return {
      offset: key.offset,
      text: `unknown setting "${name.slice(0, 40)}"${meant ? `; did you mean "${meant}"?` : ""}`,
    };
  }
  if (!trusted && USER_ONLY.includes(name))
    return { offset: key.offset, text: `"${name}" can only be set in your own settings` };
  const problem = problemWith(name, getNodeValue(value), trusted);
  return (
    problem && { offset: (value.children?.[Number(problem.item)] ?? value).offset, text: `"${name}" ${problem.text}` }
  );
}

function parse(text: string, trusted: boolean): { values: Partial<Settings>; problems: Problem[] } {
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const [error] = errors;
  if (error || (tree && tree.type !== "object")) {
    const words = error
      ? printParseErrorCode(error.error)
          .replace(/\B[A-Z]/g, " $&")
          .toLowerCase()
      : "an object was expected";
    return { values: {}, problems: [{ offset: error?.offset ?? 0, text: `${words}; the file is ignored` }] };
  }
  const values: Record<string, unknown> = {};
  const problems: Problem[] = [];
  for (const [key, value] of tree?.children?.map(({ children = [] }) => children) ?? []) {
    if (!key || !value || key.value === "$schema") continue;
    const problem = fieldProblem(key, value, trusted);
    if (problem) problems.push(problem);
    else values[key.value] = getNodeValue(value);
  }
  return { values, problems };
}

/** Lays a file over earlier settings. A bad value is skipped, and a bad file as a whole. */
export function overlay(
  { settings, problems }: LoadedSettings,
  { path, bytes, trusted }: SettingsFile,
): LoadedSettings {
  const skipped = (why: string): LoadedSettings => ({
    settings,
    problems: [...problems, `${path}:1:1: ${why}; the file is ignored`],
  });
  if (bytes.length > SETTINGS_LIMIT) return skipped(`larger than ${SETTINGS_LIMIT / 1024} KB`);
  const text = decodeText(bytes);
  // The parser recurses, and no setting is nested.
  if (text.split(/[[{]/).length > 1000) return skipped("too many brackets");

  const found = parse(text, trusted);
  const placed = found.problems.map(({ offset, text: what }) => {
    const lines = text.slice(0, offset).split(/\r\n?|\n/);
    return printable(`${path}:${lines.length}:${(lines.at(-1)?.length ?? 0) + 1}: ${what}`, 1000);
  });
  return { settings: merged(settings, found.values, trusted), problems: [...problems, ...placed] };
}
