import { isSecretName } from "./names.ts";
import { matchAt } from "./spans.ts";
import { looksRandom, type Mention, matchedAt, stringAt, type Value, wordAt } from "./values.ts";

const SIGN = /\\?["']?\]? {0,40}(:=|\?=|=>|=(?![=~])|:(?![:/])) {0,40}/y;
const KEYWORD = /^(?:true|false|null|none|nil|undefined|await|new|not|lambda|yield|async|function|\d\d?)$/i;
const TYPE = /^(?:str|string|bytes|int|number|bool|boolean|any|unknown)$/i;
const EXPRESSION =
  /^[{[(<*]|^[|>][+-]?(?:\s|$)|^[A-Za-z_][\w.:]{0,200}[([]|^[A-Za-z_]+(?:\??\.[A-Za-z_]+){1,20}(?:$|[\s),;])/;
const IDENTIFIER = /[A-Za-z_]{1,80}\d?(?=[,;)\s]|$)/y;
const OPEN_CALL = /\w\((?:[^()]|\([^()]*\))*$/;
const ENDS_STATEMENT = /[,;)]\r?(?:\n|$)/y;
const LINE_START = /^[\s+-]*$/;

/** Up to a comment. */
const REST_OF_LINE = /\S{1,2000}(?: {1,8}[^\s#]\S{0,200}){0,40}/y;
/** Only these may have spaces in them. */
const PHRASE_NAME = /(?:password|phrase|secret|[_.-]pass)$/i;
const COMPLAINT = /\b(?:required|invalid|missing|failed|error|must|cannot|denied|incorrect)\b/i;
const CONNECTION_FIELD = /=[^;=]+; ?(?:P(?:assword|wd|WD)|\w*Key)$/;
const UP_TO_SEMICOLON = /[^;"'\n]{1,200}(?=;)/y;

/** Whether a bare word is a variable in code, as in `f(token=name)`. */
function isIdentifier({ text, name, line }: Mention, at: number, spaced: boolean): boolean {
  const word = matchAt(IDENTIFIER, text, at)?.[0];
  if (!word || name === name.toUpperCase()) return false;
  if (/\d/.test(word) && !isSecretName(word.slice(0, -1))) return false;
  if (/^(?:self|this)\./.test(name)) return true;
  if (/[(,]\s?$/.test(line) && OPEN_CALL.test(line)) return true;
  const ending = matchAt(ENDS_STATEMENT, text, at + word.length)?.[0];
  return ending !== undefined && LINE_START.test(line) && (spaced || !ending.startsWith(";"));
}

/** As in `token = access_token` and `token: Token`. */
function namesAnother(value: string, name: string): boolean {
  return name.toLowerCase().includes(value.toLowerCase()) || (/[A-Z_]/.test(value) && isSecretName(value));
}

/** A setting on a line of its own, whose value may run to the end of it. */
function lineValue({ text, name }: Mention, word: Value): Value {
  const rest = PHRASE_NAME.test(name) ? matchedAt(REST_OF_LINE, text, word.start) : undefined;
  return rest && !word.partial && !COMPLAINT.test(rest.text) ? rest : word;
}

function bareValue(mention: Mention, at: number, sign: string, spaced: boolean): Value | undefined {
  const { text, name, line } = mention;
  if (EXPRESSION.test(text.slice(at, at + 240)) || isIdentifier(mention, at, spaced)) return undefined;
  const word = wordAt(mention, at);
  if (KEYWORD.test(word.text) || TYPE.test(word.text) || word.text === "") return undefined;
  const connects = sign === "=" && (spaced ? CONNECTION_FIELD.test(line + name) : line.endsWith(";"));
  if (connects) return matchedAt(UP_TO_SEMICOLON, text, at) ?? word;
  if (sign === "=" && !spaced) return word;
  // `password: hunter2` is a setting; `unexpected token: foo` and `--- PASS: TestSum` are prose.
  if (name === "PASS" && sign === ":") return undefined;
  const random = looksRandom(word.text);
  if (name === "pwd" && !random) return undefined;
  if (LINE_START.test(line) && (random || !namesAnother(word.text, name))) return lineValue(mention, word);
  return random || sign === "?=" ? word : undefined;
}

/** The value in `name=value`, `name: value` and their like. */
export function settingValue(mention: Mention): Value | undefined {
  const { text, name, line, end } = mention;
  const [head, sign = ""] = matchAt(SIGN, text, end) ?? [];
  if (!head) return undefined;
  const at = end + head.length;
  const value = stringAt(mention, at);
  if (!value) return bareValue(mention, at, sign, head.includes(" "));
  // `unexpected token: 'foo'` is prose, but a quoted name is a key.
  const isKey = LINE_START.test(line) || (/["']$/.test(line) && /password$/i.test(name));
  return sign !== ":" || isKey || looksRandom(value.text) || value.text.length > 12 ? value : undefined;
}
