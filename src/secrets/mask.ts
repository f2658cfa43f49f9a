import { namedSecrets } from "./assignments.ts";
import { commandSecrets, quotedCommandSecrets } from "./commands.ts";
import { isSecretName, SECRET_HINT } from "./names.ts";
import { hasUserInUrl, headerSecrets, shapedSecrets } from "./shapes.ts";
import { MASK, maskSpans, type Span, spanOf } from "./spans.ts";
import { spellingsOf } from "./spellings.ts";

export { MASK };

/** Replaces the secrets in a text by `***`. */
export type Mask = (text: string) => string;

/** A mask changes what stands next to it, which can uncover another secret. */
const MOST_ROUNDS = 4;
/** As in `postgres://shop:shop@db`: the user's name stays readable, so there is nothing to hide elsewhere. */
const PASSWORD_IS_USER = /:\/\/(\w{1,40}):\1@/g;

const LEAD_LENGTH = 3;
const COMMAND_FIELD = /cmd$|steps$|^(?:command|editing|note)$/;

const LONG_WORD = /[A-Za-z0-9]{8,}/g;
/** Digits among letters, or a case that keeps changing: no word of a language. */
const IRREGULAR = /\d[A-Za-z]|[A-Za-z]\d|(?:[a-z][A-Z].*){3}/;
const SECRET_FIELD = /(?:pwd|pass\w*|key|secret|token|signature)["']? ?[=:]/i;

function secretsIn(text: string): Span[] {
  const shaped = shapedSecrets(text);
  return SECRET_HINT.test(text) ? shaped.concat(headerSecrets(text), namedSecrets(text)) : shaped;
}

/** A secret that is masked wherever it follows `lead`. One too short or too common to stand alone has a lead. */
interface Known {
  lead: string;
  value: string;
}

function placesOf({ lead, value }: Known, text: string): Span[] {
  const whole = lead + value;
  const spans: Span[] = [];
  for (let at = text.indexOf(whole); at >= 0; at = text.indexOf(whole, at + whole.length))
    spans.push({ start: at + lead.length, end: at + whole.length });
  return spans;
}

/** Words that are cut from a longer secret, like the start of a key or what follows `Bearer`. */
function partsOf(known: Known[], text: string): Span[] {
  if (known.length === 0) return [];
  return Array.from(text.matchAll(LONG_WORD))
    .filter(([word]) => known.some(({ value }) => value.includes(word)) && IRREGULAR.test(word))
    .map(spanOf);
}

function maskWith(known: Known[], text: string, rounds = MOST_ROUNDS): string {
  const places = known.flatMap((secret) => placesOf(secret, text));
  const exact = maskSpans(text, [...secretsIn(text), ...places, ...partsOf(known, text)]);
  // A command's meaning takes whole words, so it comes after the rules that know where in a word the secret lies.
  const masked = maskSpans(exact, quotedCommandSecrets(exact));
  return masked === text || rounds === 1 ? masked : maskWith(known, masked, rounds - 1);
}

/** Masks what looks like a secret by its shape or by the name in front of it. */
export function maskShapes(text: string): string {
  return maskWith([], text);
}

function valuesIn(source: string): string[] {
  const text = hasUserInUrl(source) ? source.replace(PASSWORD_IS_USER, "://") : source;
  return secretsIn(text).map(({ start, end }) => text.slice(start, end));
}

/** A variable of any name may hold a URL or a connection string, whose password an error can print alone. */
function valuesOfVariable(name: string, value: string): string[] {
  const connects =
    (value.includes("@") && value.includes(":")) ||
    ((value.includes("=") || value.includes('"')) && SECRET_FIELD.test(value));
  const inside = connects ? valuesIn(value) : [];
  // Every shell sets these two, and judging a name takes 0.3 ms the first time.
  const secret = name !== "PWD" && name !== "OLDPWD" && SECRET_HINT.test(name) && isSecretName(name);
  return secret ? [value, ...inside] : inside;
}

/** Each line is also read alone: a stray quote in one, as in a `.env` file's comment, must not hide the next. */
function givenIn(commands: string): Known[] {
  const all = [...new Set([commands, ...commands.split("\n")])].flatMap((text) =>
    commandSecrets(text).map(({ start, end }) => ({
      lead: text.slice(Math.max(0, start - LEAD_LENGTH), start),
      value: text.slice(start, end),
    })),
  );
  return [...new Map(all.map((known) => [known.lead + known.value, known])).values()];
}

/** Masks secrets by shape, and the secret values of these variables and this command line wherever they appear. */
export function secretMask(variables: Record<string, string | undefined>, commandLine = ""): Mask {
  const given = givenIn(maskSpans(commandLine, secretsIn(commandLine)));
  const values = [...valuesIn(commandLine), ...given.map(({ value }) => value)];
  for (const name in variables) values.push(...valuesOfVariable(name, variables[name] ?? ""));
  const known = [...given, ...Array.from(new Set(values.flatMap(spellingsOf)), (value) => ({ lead: "", value }))];
  return (text) => maskWith(known, text);
}

function commandsIn(value: unknown, field = ""): string[] {
  if (typeof value === "string") return COMMAND_FIELD.test(field) ? [value] : [];
  if (Array.isArray(value)) return value.flatMap((item) => commandsIn(item, field));
  if (typeof value !== "object" || value === null) return [];
  // A job has its command in `text`, where the copy of a file has its contents.
  return Object.entries(value).flatMap(([key, item]) =>
    commandsIn(item, key === "text" && "shape" in value ? "cmd" : key),
  );
}

/** The mask for a record that was stored or written elsewhere: it knows the secrets in the record's own commands. */
export function recordMask(record: unknown): Mask {
  return secretMask({}, [...new Set(commandsIn(record))].join("\n"));
}

/** Applies a mask to every string inside a JSON value. */
export function maskAll<Value>(value: Value, mask: Mask): Value {
  if (typeof value === "string") return mask(value) as Value;
  if (Array.isArray(value)) return value.map((item) => maskAll(item, mask)) as Value;
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, maskAll(item, mask)])) as Value;
}
