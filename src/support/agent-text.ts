import { logText } from "./ci-log.ts";
import { withoutInvisibles } from "./printable.ts";

/** Variables that coding agents set for the commands that they run. */
const AGENT_VARIABLES = ["CLAUDECODE", "CODEX_THREAD_ID", "COPILOT_CLI", "CURSOR_AGENT", "GEMINI_CLI", "OPENCODE"];

/** `<name` or `</name`, where a tag's name could end. A path, as in `</dev/null`, is no name. */
const TAG_START = /[<＜﹤](\s*(?:\/\s*)?)([\p{L}_][\p{L}\p{N}_:.-]*)(?=[\s>＞﹥"'`]|\/\s*>|$)/gu;
const CLOSES = /^[\s/]*[>＞﹥]/;
const CLOSES_AT_ONCE = /^\/?[>＞﹥]/;
/** What stands in `Vec<T>`, `List<User>` and `Array<string>`. Agents write their tags in one case. */
const TYPE_NAME =
  /^(?:[A-Z]\d?|(?:[A-Z][a-z\d]+)+|[iuf]\d+|[iu]size|str|string|number|boolean|bool|int|char|void|any)$/;
const FILE_NAME = /\.\w+$/;
const HERE_DOCUMENT_END = /^[A-Z_]+$/;

function defused(found: string, gap: string, name: string, at: number, text: string): string {
  const [before, after] = [text.charAt(at - 1), text.slice(at + found.length, at + found.length + 80)];
  const escaped = `&lt;${found.slice(1)}`;
  if (gap.includes("/")) return CLOSES.test(after) || gap === "/" ? escaped : found;
  if (FILE_NAME.test(name)) return found;
  if (gap === "" && /[\w:]/.test(before) && TYPE_NAME.test(name)) return found;
  if (CLOSES_AT_ONCE.test(after)) return escaped;
  // What is left may be a shell's input: `< rows`, `<<EOF`, `<in >out`.
  if (gap !== "" || name.length <= 2) return found;
  if (before === "<") return HERE_DOCUMENT_END.test(name) || !CLOSES.test(after) ? found : escaped;
  return before === " " && found.startsWith("<") && !/^\s+[\w-]+=/.test(after) ? `<./${name}` : escaped;
}

/**
 * Text as it may enter a model's context: with nothing invisible, and unable to open or close a tag such as
 * `<system-reminder>`. A command keeps its meaning: `sort <rows >out` becomes `sort <./rows >out`.
 */
export function agentText(text: string): string {
  const visible = withoutInvisibles(text).replace(/<([|｜])/g, "< $1");
  return /[<＜﹤]/.test(visible) ? visible.replace(TAG_START, defused) : visible;
}

export function isRunByAgent(): boolean {
  return AGENT_VARIABLES.some((name) => process.env[name]);
}

/** Text for whoever ran borg: as it is for a person, and unable to steer a coding agent or a CI runner. */
export function callerText(text: string): string {
  return logText(isRunByAgent() ? agentText(text) : text);
}
