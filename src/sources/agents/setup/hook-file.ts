import { parse } from "jsonc-parser";
import { Refusal } from "../../../support/refusal.ts";
import type { HookFile, Subscription } from "../agent.ts";
import { fieldsOf, isObject, type Payload, textOf } from "../payload.ts";
import { hookLine, isHookLine } from "./hook-line.ts";
import { appended, blankAt, nodeAt, type Pointer, removed, syntaxProblem, withBlank } from "./json-text.ts";

/** One of borg's handlers in an agent's settings. */
export interface Hook {
  event: string;
  matcher: string | undefined;
  line: string;
}

/** What a file had before `setup`, where the file alone could not tell afterwards. */
export interface Before {
  /** The objects and lists that were there but empty, by pointer, each with the space that it held. */
  blanks: Record<string, string>;
  /** The required members that it lacked. */
  lacked: string[];
  /** It had hooks of the user's. */
  used: boolean;
}

function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

/** Refuses a text that the agent could not read either, or that has no place for hooks. */
export function checkHookFile(path: string, text: string, { comments, subscriptions }: HookFile): void {
  const problem = syntaxProblem(text, !!comments);
  const refuse = (cause: string): Refusal =>
    new Refusal(`${path}${cause}; mend it and try again. It was left as it is`);
  if (problem) throw refuse(`:${problem}, so it is not valid JSON`);
  const settings: unknown = parse(text);
  if (!isObject(settings)) throw refuse(" does not hold a JSON object");
  const { hooks = {} } = settings;
  if (!isObject(hooks)) throw refuse(': "hooks" is not an object');
  const odd = subscriptions.find(({ event }) => event in hooks && !Array.isArray(hooks[event]));
  if (odd) throw refuse(`: "hooks.${odd.event}" is not a list`);
}

export function hooksIn(text: string, agent: string): (Hook & { pointer: Pointer })[] {
  return Object.entries(fieldsOf(fieldsOf(parse(text)).hooks)).flatMap(([event, entries]) =>
    listOf(entries).flatMap((entry, at) => {
      const { hooks, matcher } = fieldsOf(entry);
      return (Array.isArray(hooks) ? hooks : [entry]).flatMap((handler, nth) => {
        const line = textOf(fieldsOf(handler).command ?? fieldsOf(handler).bash) ?? "";
        const pointer = ["hooks", event, at, ...(Array.isArray(hooks) ? ["hooks", nth] : [])];
        return isHookLine(line, agent) ? [{ event, matcher: textOf(matcher), line, pointer }] : [];
      });
    }),
  );
}

export function wantedHooks(agent: string, file: HookFile, command: string[], hold: boolean): Hook[] {
  const hookFor = ({ event, matcher }: Subscription): Hook => ({
    event,
    matcher,
    line: hookLine(command, file.namesEvent ? [agent, event] : [agent]),
  });
  return file.subscriptions.filter(({ forHold }) => hold || !forHold).map(hookFor);
}

function hasHooks(text: string): boolean {
  return Object.values(fieldsOf(fieldsOf(parse(text)).hooks)).some((entries) => listOf(entries).length > 0);
}

export function beforeIn(text: string, { subscriptions, required = {} }: HookFile): Before {
  const pointers = [[], ["hooks"], ...subscriptions.map(({ event }) => ["hooks", event])];
  const blanks = pointers.flatMap((pointer) => {
    const blank = blankAt(text, pointer);
    return blank === undefined ? [] : [[pointer.join("/"), blank]];
  });
  const lacked = Object.keys(required).filter((key) => !nodeAt(text, [key]));
  return { blanks: Object.fromEntries(blanks), lacked, used: hasHooks(text) };
}

export function withHooks(original: string, hooks: Hook[], file: HookFile): string {
  let text = original;
  function ensure(parent: Pointer, key: string, value: unknown): void {
    if (!nodeAt(text, [...parent, key])) text = appended(text, parent, value, key);
  }
  for (const [key, value] of Object.entries(file.required ?? {})) ensure([], key, value);
  ensure([], "hooks", {});
  for (const { event, matcher, line } of hooks) {
    const handler = file.handler(line);
    const entry: Payload = file.grouped ? { matcher, hooks: [handler] } : { ...handler, matcher };
    ensure(["hooks"], event, []);
    text = appended(text, ["hooks", event], entry);
  }
  return text;
}

/** Removes something, and then whatever was only there to hold it. */
function pruned(text: string, pointer: Pointer, blanks: Before["blanks"]): string {
  const rest = removed(text, pointer);
  const parent = pointer.slice(0, -1);
  if (blankAt(rest, parent) === undefined) return rest;
  const blank = blanks[parent.join("/")];
  if (blank !== undefined || parent.length === 0) return withBlank(rest, parent, blank ?? "");
  const isGroup = parent.length > 1 && parent.at(-1) === "hooks";
  return pruned(rest, isGroup ? parent.slice(0, -1) : parent, blanks);
}

export function withoutHooks(text: string, agent: string, { blanks, lacked, used }: Before): string {
  const bare = hooksIn(text, agent).reduceRight((rest, { pointer }) => pruned(rest, pointer, blanks), text);
  // Hooks that the user has added since still need the required members.
  return hasHooks(bare) && !used ? bare : lacked.reduce((rest, key) => pruned(rest, [key], blanks), bare);
}
