import { isSecretName } from "./names.ts";
import { matchAt } from "./spans.ts";
import { looksRandom, type Mention, matchedAt, stringAt, type Value } from "./values.ts";

/** `: &str`, `: Optional[str]`, Go's ` string` or C's `[]`. */
const TYPE = /: ?(?:[\w&'<>|?.: ]|\[[\w ,;|]{0,40}\]){1,60}| string|\[\d{0,5}\]/;
const WRAPPER = /(?:String::from|SecretStr|Secret|Some|\[\]byte|Buffer\.from)?\(\s{0,80}/;
const DECLARATION = new RegExp(`(?:${TYPE.source}|["']\\])? {0,40}:?=\\s{0,80}(?:${WRAPPER.source})?`, "y");
/** Some languages join strings that follow one another. */
const CONTINUATION = /["'] ?[+\\]?\r?\n[\s+]{1,80}/y;

const FALLBACK = /["']?[\])]? ?(?:(?:\|\||\?\?|\?:|or )=?\s{0,80}|\.unwrap_or\()/y;
const SHELL_FALLBACK = /(:?[-=])[^\s}"']{1,500}(?=\})/y;
const FIRST_ARGUMENT = /(\w*)\(\s*["']$/;
const SECOND_ARGUMENT = /["'],\s{0,80}(?:default ?= ?)?/y;
const ACCESSOR = /^(?:set|put|define|getenv|env|fetch|getProperty)/i;

const ELEMENT = /((?: [^<>\n]{0,200})?>\s{0,80}(?:<!\[CDATA\[)?)[^<\s][^<\n]{0,2000}?(?=\s{0,80}(?:\]\]>)?<\/)/y;
const NAME_FIELD = /\b(?:name|key)["']? ?[:=] ?["']?$/i;
const VALUE_FIELD = /["']?,?[\s+-]{1,80}["']?value["']? ?[:=] ?/iy;
const YAML_SCALAR = /[^\s"'][^\r\n]{0,2000}/y;
const YAML_BLOCK = /(: [|>][+-]?\r?\n( {1,80}))\S[^\r\n]*(?:\r?\n\2[^\r\n]*){0,200}/y;

function stringAfter(lead: RegExp, mention: Mention, at = mention.end): Value | undefined {
  const head = matchAt(lead, mention.text, at)?.[0];
  return head ? stringAt(mention, at + head.length) : undefined;
}

/** `API_KEY: str = "…"`, and `KEY = (` with strings on the lines below. A tuple of words is no secret. */
function declared(mention: Mention): Value | undefined {
  const first = stringAfter(DECLARATION, mention);
  if (!first || !mention.text.slice(mention.end, first.start).includes("(")) return first;
  if (mention.text[first.end + 1] === "," && !looksRandom(first.text)) return undefined;
  let last = first;
  for (let next: Value | undefined = first; next; next = stringAfter(CONTINUATION, mention, last.end)) last = next;
  return { ...first, end: last.end };
}

/** `process.env.API_TOKEN || "…"` and `${API_TOKEN:-…}`. */
function fallback(mention: Mention): Value | undefined {
  const { text, name, line, end } = mention;
  if (line.endsWith("${")) return matchedAt(SHELL_FALLBACK, text, end);
  const value = stringAfter(FALLBACK, mention);
  return value && (/[A-Z]{2}$/.test(name) || looksRandom(value.text)) ? value : undefined;
}

/** `define("DB_PASSWORD", "…")` and `["--password", "…"]`, but not a list of names. */
function paired(mention: Mention): Value | undefined {
  const { name, before } = mention;
  const value = stringAfter(SECOND_ARGUMENT, mention);
  if (!value || value.text.startsWith("-")) return undefined;
  if (name.startsWith("--")) return value;
  const callee = FIRST_ARGUMENT.exec(before)?.[1];
  if (!callee || (/^[A-Z_]+$/.test(value.text) && isSecretName(value.text))) return undefined;
  return name === name.toUpperCase() || ACCESSOR.test(callee) || looksRandom(value.text) ? value : undefined;
}

/** `#define TOKEN "…"` and SQL's `WITH PASSWORD '…'`. */
function juxtaposed(mention: Mention): Value | undefined {
  const { text, name, line, end } = mention;
  if (text[end] !== " " || !(/^password$/i.test(name) || line.endsWith("#define "))) return undefined;
  return stringAt(mention, end + 1);
}

/** `key="ApiKey" value="…"`, and the same two fields in YAML or JSON. */
function valueField(mention: Mention): Value | undefined {
  const { text, line, end } = mention;
  const head = NAME_FIELD.test(line) && matchAt(VALUE_FIELD, text, end)?.[0];
  if (!head) return undefined;
  const at = end + head.length;
  const scalar = /^\r?\n/.test(head) ? matchedAt(YAML_SCALAR, text, at) : undefined;
  return stringAt(mention, at) ?? scalar;
}

function markup({ text, line, end }: Mention): Value | undefined {
  return matchedAt(/<(?:\w+:)?$/.test(line) ? ELEMENT : YAML_BLOCK, text, end);
}

/** The value that source code or a structured file gives to a name. */
export function declaredValue(mention: Mention): Value | undefined {
  return (
    declared(mention) ??
    fallback(mention) ??
    paired(mention) ??
    juxtaposed(mention) ??
    valueField(mention) ??
    markup(mention)
  );
}
