import { getNodeValue, parseTree } from "jsonc-parser";
import { userSettingsPath } from "../../settings/load.ts";
import { overlay } from "../../settings/overlay.ts";
import { DEFAULTS, type Settings } from "../../settings/settings.ts";
import { Refusal } from "../../support/refusal.ts";
import { readUserFile, writeUserFile } from "../../support/user-file.ts";
import { appended, nodeAt, removed } from "../agents/setup/json-text.ts";
import { namesOf, wrapListOf } from "./wrap-list.ts";

type List = "wrapAlso" | "wrapNever";

/** `appended` and `removed` know no comma after the last item, which a file of settings may have. */
function withoutLastComma(text: string, pointer: string[]): string {
  const last = nodeAt(text, pointer)?.children?.at(-1);
  const end = last ? last.offset + last.length : 0;
  const comma = last && /^(?:\s|\/\/.*\n|\/\*(?:[^*]|\*(?!\/))*\*\/)*,/.exec(text.slice(end).replaceAll("\r", " "));
  return comma ? text.slice(0, end + comma[0].length - 1) + text.slice(end + comma[0].length) : text;
}

function withItem(text: string, pointer: string[], value: unknown, key?: string): string {
  return appended(withoutLastComma(text, pointer), pointer, value, key);
}

function added(text: string, list: List, program: string): string {
  if (nodeAt(text, [list])) return withItem(text, [list], program);
  const member = withItem(text, [], [], list);
  const { offset = 0, length = 0 } = nodeAt(member, [list]) ?? {};
  return member.slice(0, offset) + JSON.stringify([program]) + member.slice(offset + length);
}

function without(text: string, list: List, program: string): string {
  const items = nodeAt(text, [list])?.children ?? [];
  const at = items.findIndex((item) => namesOf(String(getNodeValue(item)))[0] === namesOf(program)[0]);
  if (at < 0) return text;
  const rest = removed(withoutLastComma(text, [list]), [list, at]);
  const { offset = 0, length = 0 } = nodeAt(rest, [list]) ?? {};
  // An empty list goes too, unless it has a comment.
  if (/^\[\s*\]$/.test(rest.slice(offset, offset + length))) return removed(withoutLastComma(rest, []), [list]);
  return without(rest, list, program);
}

function settingsIn(text: string, path: string): Settings {
  const { settings, problems } = overlay(
    { settings: DEFAULTS, problems: [] },
    { path, bytes: Buffer.from(text), trusted: true },
  );
  const problem = problems.find((each) => /the file is ignored|"wrap\w*" /.test(each));
  if (problem) throw new Refusal(`${problem}. Nothing was changed; mend that first`);
  return settings;
}

/** How much of a program's work the shells observe. */
function reach(program: string, settings: Settings): "all" | "some" | "none" {
  const { runners, interpreters, clients, never, scripts } = wrapListOf(settings);
  const isIn = (names: string[]): boolean => namesOf(program).some((name) => names.includes(name));
  if (isIn(never)) return "none";
  if (isIn(runners) || isIn(interpreters)) return "all";
  return isIn(clients) || (scripts && program.includes("/")) ? "some" : "none";
}

/** Has the shells observe some programs, or none of them. Returns the path of the settings, if they had to change. */
export function setWatched(programs: string[], watched: boolean): string | undefined {
  const path = userSettingsPath(process.env);
  if (!path) throw new Refusal("there is no place for settings; set HOME or XDG_CONFIG_HOME");
  const file = readUserFile(path);
  const old = file.text ?? "";
  settingsIn(old, path);
  const start = parseTree(old) ? old : `${old}${old && !old.endsWith("\n") ? "\n" : ""}{}\n`;
  const [from, to]: [List, List] = watched ? ["wrapNever", "wrapAlso"] : ["wrapAlso", "wrapNever"];
  const text = programs.reduce((before, program) => {
    const after = without(before, from, program);
    const now = reach(program, settingsIn(after, path));
    // Undoing the opposite command is enough for `git`, of which the set-up observes a part.
    const isDone = now === (watched ? "all" : "none") || (now === "some" && after !== before);
    return isDone ? after : added(after, to, program);
  }, start);
  if (text === start) return undefined;
  settingsIn(text, path);
  writeUserFile(file, text);
  return path;
}
