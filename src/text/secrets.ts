import { isSecretName } from "./secret-names.ts";

export const MASK = "***";

/** Replaces the secrets in a text by `***`. */
export type Mask = (text: string) => string;

const TOKEN_SHAPES = [
  /gh[pousr]_[A-Za-z0-9]{20,}|github_pat_\w{20,}|gl(?:pat|dt|rt)-[\w-]{16,}/,
  /(?:AKIA|ASIA)[0-9A-Z]{16}|AIza[\w-]{30,}|ya29\.[\w.-]{20,}|GOCSPX-[\w-]{20,}/,
  /xox[abeprs]-[\w-]{10,}|xapp-[\w-]{10,}|hooks\.slack\.com\/services\/[\w/]{20,}/,
  /sk-(?=[\w-]{0,200}\d)[\w-]{20,}|[sr]k_(?:live|test)_\w{12,}|whsec_\w{16,}/,
  /npm_[A-Za-z0-9]{30,}|pypi-Ag[\w-]{20,}|hf_[A-Za-z0-9]{30,}|dckr_pat_[\w-]{20,}|do[opr]_v1_[0-9a-f]{40,}/,
  /SG\.[\w-]{16,64}\.[\w-]{16,}|shp(?:at|ss|ca)_[0-9a-f]{32}|hv[sb]\.[\w-]{20,}|AGE-SECRET-KEY-1[0-9A-Z]{50,}/,
  /eyJ[\w-]{8,2000}\.eyJ[\w-]{4,8000}\.[\w-]*/,
];
const TOKEN = new RegExp(`(?<![A-Za-z0-9])(?:${TOKEN_SHAPES.map(({ source }) => source).join("|")})`, "g");
/** Up to its end line, or to the end of a text that was cut. */
const PRIVATE_KEY = /-----BEGIN [A-Z ]{0,20}PRIVATE KEY[A-Z ]{0,10}-----.*?(?:-----END [A-Z ]{0,40}-----|$)/gs;
const URL_PASSWORD = /(:\/\/[^\s/:@]{0,200}:)[^\s/]{1,500}(?=@)/g;
const URL_TOKEN = /(:\/\/)[\w-]{20,500}(?=@)/g;
const CREDENTIAL_HEADER =
  /\b((?:authorization|cookie)["']?: ?["']?(?:(?:basic|bearer|token|digest) )?)(?!\w+ \*\*\*)[^"'\n]{8,}/gi;
const BEARER = /\b(Bearer )(?=[\w.~+/=-]{0,200}\d)[\w.~+/=-]{8,}/g;
const USER_AND_PASSWORD = /((?:^|\s)(?:-u|--user|--proxy-user)[ =]?["']?[^\s:"']{1,100}:)(?!\d{1,6}\b)[^\s"']+/g;
/** Programs whose `-p` (or `-a`) takes a password. */
const SHORT_PASSWORD_FLAG =
  /(\b(?:(?:mysql|mariadb)\w*\b[^\n]{0,200}? -p|(?:sshpass|login|mongo\w*)\b[^\n]{0,200}? -p ?|redis-cli\b[^\n]{0,200}? -a ))(?:'[^'\n]*'|"[^"\n]*"|\S+)/g;

/** A name that may be secret, then how it is given a value, then the value. */
const NAME =
  /(?<![\w.-])(?=[\w.-]{0,60}(?:pass|secret|token|key|cred|auth|pwd|pat|cookie|salt|sig|webhook|jwt))([\w.-]{1,80})/;
const SIGN = /(\\?["']?\]? {0,8}(?::=|=>|=(?!=)|:(?![:/])) {0,8}| (?=[^\s-]))/;
const VALUE = /(?=("[^"\n]{1,2000}"|'[^'\n]{1,2000}'|\\"[^"\n]{1,2000}"|[^\s"'&;,]{1,2000}))/;
const NAMED_VALUE = new RegExp(NAME.source + SIGN.source + VALUE.source, "gi");
const NOT_A_VALUE = /^(?:["']?\$[{(A-Za-z_]|[{[(<*]|(?:true|false|null|none|nil|undefined|str|string|int|bool)$)/i;
const CODE = /^[A-Za-z_][\w.]*[([]|^[A-Za-z_]+(?:\.[A-Za-z_]+)+\)*$/;

/** Words that people use as throwaway passwords, and that errors and commands use for other things. */
const PLACEHOLDERS = "postgres password secret example changeme testing default enabled disabled development";

function holdsSecret(name: string, sign: string, value: string, startsLine: boolean): boolean {
  if (NOT_A_VALUE.test(value) || !isSecretName(name)) return false;
  if (sign === " ") return name.startsWith("-");
  const quoted = /^\\?["']/.test(value);
  if (!quoted && CODE.test(value)) return false;
  if (sign === "=") return true;
  // `password: hunter2` is a setting; `unexpected token: foo` and `--- PASS: TestSum` are prose.
  const random = /\d/.test(value) && value.length >= 6 && name !== "PASS";
  if (quoted) return random || startsLine || sign.trim() !== ":" || value.length > 12;
  return random || (startsLine && name !== "PASS" && !isSecretName(value));
}

/** The values that a text gives to secret-looking names, with where each starts. */
function namedSecrets(text: string): { at: number; value: string }[] {
  const found: { at: number; value: string }[] = [];
  for (const match of text.matchAll(NAMED_VALUE)) {
    const [head, name = "", sign = "", value = ""] = match;
    const startsLine = /(?:^|\n)[\s+-]*$/.test(text.slice(Math.max(0, match.index - 40), match.index));
    if (!holdsSecret(name, sign, value, startsLine)) continue;
    const quote = /^\\?["']/.exec(value)?.[0].length ?? 0;
    found.push({ at: match.index + head.length + quote, value: value.slice(quote, value.length - quote) });
  }
  return found;
}

function maskNamedValues(text: string): string {
  let masked = "";
  let done = 0;
  for (const { at, value } of namedSecrets(text)) {
    if (at < done) continue;
    masked += text.slice(done, at) + MASK;
    done = at + value.length;
  }
  return masked + text.slice(done);
}

/** Masks what looks like a secret by its shape or by the name in front of it. */
export function maskShapes(text: string): string {
  const keepStart = `$1${MASK}`;
  // Each pattern is compiled on first use, so a cheap test guards it.
  let masked = /[\w./-]{15}/.test(text) ? text.replace(TOKEN, MASK) : text;
  if (text.includes("PRIVATE KEY")) masked = masked.replace(PRIVATE_KEY, MASK);
  if (text.includes("://")) masked = masked.replace(URL_PASSWORD, keepStart).replace(URL_TOKEN, keepStart);
  if (/-[upa]/.test(text))
    masked = masked.replace(USER_AND_PASSWORD, keepStart).replace(SHORT_PASSWORD_FLAG, keepStart);
  const named = /pass|secret|token|key|cred|auth|pwd|pat\b|cookie|salt|sig|webhook|jwt/i.test(text);
  if (named) masked = maskNamedValues(masked.replace(CREDENTIAL_HEADER, keepStart));
  return text.includes("Bearer ") ? masked.replace(BEARER, keepStart) : masked;
}

function isDistinctive(value: string): boolean {
  if (PLACEHOLDERS.split(" ").includes(value.toLowerCase()) || value.includes(MASK)) return false;
  return value.length >= 6 || (value.length >= 4 && /\d/.test(value) && /[A-Za-z]/.test(value));
}

/** Masks secrets by shape, and the secret values of these variables and this command line wherever they appear. */
export function secretMask(variables: Record<string, string | undefined>, commandLine = ""): Mask {
  const named = Object.keys(variables).filter(
    (name) => /PASS|SECRET|TOKEN|KEY|CRED|AUTH|PWD|PAT$|COOKIE|SALT|SIG|WEBHOOK|JWT/i.test(name) && isSecretName(name),
  );
  const given = /[=:]| -/.test(commandLine) ? namedSecrets(commandLine).map(({ value }) => value) : [];
  const values = [...named.map((name) => variables[name] ?? ""), ...given]
    // Output is masked line by line, and a URL or a quoted command spells a value in its own way.
    .flatMap((value) => [
      ...value.split(/\r?\n/),
      encodeURIComponent(value.toWellFormed()),
      value.replaceAll("'", "'\\''"),
    ])
    .filter(isDistinctive)
    .sort((a, b) => b.length - a.length);
  return (text) => values.reduce((masked, value) => masked.replaceAll(value, MASK), maskShapes(text));
}

/** Applies a mask to every string inside a JSON value. */
export function maskAll<Value>(value: Value, mask: Mask): Value {
  if (typeof value === "string") return mask(value) as Value;
  if (Array.isArray(value)) return value.map((item) => maskAll(item, mask)) as Value;
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, maskAll(item, mask)])) as Value;
}
