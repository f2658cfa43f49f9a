import { passwordArguments } from "./password-arguments.ts";
import { type Span, spanOf } from "./spans.ts";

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
/** Not `host:8080/a@b`, `host:$PORT/a@b` or `C:/a@b`, where the slash starts a path. */
const URL_PASSWORD_WITH_SLASH = /(:\/\/[\w.%+-]{0,200}:)(?!\d{1,5}[/?#]|[${<%/])[^\s"'@]{1,200}(?=@)/g;
/** A database's path has no `@`, so what looks like a port is a password too. */
const DATABASE_PASSWORD =
  /(\b(?:postgres|mysql|mongodb|redis|amqp)[\w+]{0,12}:\/\/[\w.-]{0,200}:)[^\s"'@?]{1,200}(?=@)/g;
const URL_TOKEN = /(:\/\/)[\w-]{20,500}(?=@)/g;
/** A name with a digit in front of a web host is a key, as in a DSN of an error tracker. */
const URL_KEY = /(https?:\/\/)(?=[\w-]{0,40}\d)[\w-]{12,500}(?=@)/g;
/** DSNs without a scheme: `app:secret@tcp(db:3306)/shop`, `app:secret@/shop`, and Oracle's `app/secret@//db`. */
const DSN_PASSWORD = /((?<![\w.:/-])[\w.-]{1,100}:)(?!\/\/|[$%{<])[^\s"']{1,200}(?=@(?:tcp[46]?\(|unix\(|\(|\/\w))/g;
const SLASHED_DSN_PASSWORD = /((?:thin:|oci:|(?<![^\s="']))\w{1,100}\/)[^\s"'/$]{1,200}(?=@(?:\/\/|[\w.-]+:\d+[/:]))/g;
/** Names that are secret only in a query string. */
const QUERY_KEY = /([?&](?:amp;)?(?:key|sig)=)(?![${<%]\D)[\w%+/=.~-]+/gi;

const CREDENTIAL_HEADER =
  /\b((?:authorization|cookie)["']?: ?["']?(?:(?:basic|bearer|token|digest) )?)(?! ?\w+ \*\*\*)[^"'\n]{8,}/gi;
const BEARER = /\b(Bearer )(?=[\w.~+/=-]{0,200}\d)[\w.~+/=-]{8,}/g;

/** curl's `-u` may end a cluster of flags. A number is a group, as in `docker run -u 1000:1000`. */
const USER_FLAG = /((?:^|\s)(?:-[fgikLsSv]{0,5}u|--user|--proxy-user)[ =]?["']?[^\s:"'()+]{1,100}:)/;
const USER_AND_PASSWORD = new RegExp(USER_FLAG.source + /(?!\d{1,6}\b|\/\/|\$[{(]|\$[A-Z_]+\b)[^\s"']+/.source, "g");
const SQL_IDENTIFIED =
  /(\b(?:user|grant)\b[^;]{1,200}?\bidentified (?:with \w{1,40} )?by (?:'\\''|\\?["']))(?!\$\{)[^"'\n]{0,200}[^"'\\\n]/gi;

/** A pattern is compiled on first use, so each is listed under a cheap test of whether it can match at all. */
const SHAPES: [guard: (text: string) => boolean, ...patterns: RegExp[]][] = [
  [(text) => /[\w./-]{15}/.test(text), TOKEN],
  [(text) => text.includes("PRIVATE KEY"), PRIVATE_KEY],
  [hasUserInUrl, URL_PASSWORD, URL_PASSWORD_WITH_SLASH, DATABASE_PASSWORD, URL_TOKEN, URL_KEY],
  [(text) => text.includes("@") && text.includes(":"), DSN_PASSWORD, SLASHED_DSN_PASSWORD],
  [(text) => text.includes("=") && /(?:key|sig)=/i.test(text), QUERY_KEY],
  [(text) => text.includes("Bearer "), BEARER],
  [(text) => text.includes(":") && /-[fgikLsSv]{0,5}u/.test(text), USER_AND_PASSWORD],
  [(text) => text.includes("IDENTIFIED ") || text.includes("identified "), SQL_IDENTIFIED],
];

export function hasUserInUrl(text: string): boolean {
  return text.includes("://") && text.includes("@");
}

/** The secrets that their own shape gives away, or their place in a URL or in a known command. */
export function shapedSecrets(text: string): Span[] {
  const patterns = SHAPES.flatMap(([guard, ...shapes]) => (guard(text) ? shapes : []));
  return [...patterns, ...passwordArguments(text)].flatMap((pattern) => Array.from(text.matchAll(pattern), spanOf));
}

export function headerSecrets(text: string): Span[] {
  return Array.from(text.matchAll(CREDENTIAL_HEADER), spanOf);
}
