import { namedSecrets } from "./assignments.ts";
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

const LONG_WORD = /[A-Za-z0-9]{8,}/g;
/** Digits among letters, or a case that keeps changing: no word of a language. */
const IRREGULAR = /\d[A-Za-z]|[A-Za-z]\d|(?:[a-z][A-Z].*){3}/;
const SECRET_FIELD = /(?:pwd|pass\w*|key|secret|token|signature)["']? ?[=:]/i;

function secretsIn(text: string): Span[] {
  const shaped = shapedSecrets(text);
  return SECRET_HINT.test(text) ? shaped.concat(headerSecrets(text), namedSecrets(text)) : shaped;
}

function placesOf(value: string, text: string): Span[] {
  const spans: Span[] = [];
  for (let start = text.indexOf(value); start >= 0; start = text.indexOf(value, start + value.length))
    spans.push({ start, end: start + value.length });
  return spans;
}

/** Words that are cut from a longer secret, like the start of a key or what follows `Bearer`. */
function partsOf(values: string[], text: string): Span[] {
  if (values.length === 0) return [];
  return Array.from(text.matchAll(LONG_WORD))
    .filter(([word]) => values.some((value) => value.includes(word)) && IRREGULAR.test(word))
    .map(spanOf);
}

function maskWith(values: string[], text: string, rounds = MOST_ROUNDS): string {
  const known = values.flatMap((value) => placesOf(value, text));
  const masked = maskSpans(text, [...secretsIn(text), ...known, ...partsOf(values, text)]);
  return masked === text || rounds === 1 ? masked : maskWith(values, masked, rounds - 1);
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

/** Masks secrets by shape, and the secret values of these variables and this command line wherever they appear. */
export function secretMask(variables: Record<string, string | undefined>, commandLine = ""): Mask {
  const known = valuesIn(commandLine);
  for (const name in variables) known.push(...valuesOfVariable(name, variables[name] ?? ""));
  const values = known.length > 0 ? [...new Set(known.flatMap(spellingsOf))] : known;
  return (text) => maskWith(values, text);
}

/** Applies a mask to every string inside a JSON value. */
export function maskAll<Value>(value: Value, mask: Mask): Value {
  if (typeof value === "string") return mask(value) as Value;
  if (Array.isArray(value)) return value.map((item) => maskAll(item, mask)) as Value;
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, maskAll(item, mask)])) as Value;
}
