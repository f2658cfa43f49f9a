import { holdsAny } from "../sign.ts";

const CLOCK = /\d[:_]\d\d[:_]\d/;
const DOTTED = /\d\.\d+\.\d/;
const UUID = /\b[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\b/gi;
const TIME =
  /(?:\b(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun),? [\w ]{6,12} |\b\d{4}[-/]\d\d[-/]\d\d[T ]|\b)\d\d?[:_]\d\d[:_]\d\d(?:[.,_]\d+)?(?:Z| ?[+-]\d\d:?\d\d| UTC| GMT)?/g;
const ADDRESS = /(?:\b\d{1,3}(?:\.\d{1,3}){3}\b|\[?::1\]?(?=:\d)|\blocalhost\b)/g;
const TOKEN = /\w*\d\w*(?:\.\d\w*)*/g;
const QUANTITY = /^\d+(?:\.\d+)?(?:e\d*|[nuµm]?s|m|h|m[\d.]+s|[kKMGT]i?[Bb]?|B|st|nd|rd|th)?$/;
const IDENTIFIER = /^0x[0-9a-f]{5,}$|^(?=.*[a-f])[0-9a-f]{7,}$|^(?=(?:.*?\d[a-z]){3})[a-z0-9]{12,}$/;
const WITH_UNIT = /<n> (?:[kKMGT]i?B|bytes|B|[nuµm]?s|sec(?:ond)?s?|min(?:ute)?s?|milliseconds)\b/g;
const NAMED_PROCESS = /\b((?:process|pid|PID) <n>) \([^)]*\)/g;
/** Where a letter's case changes, or a digit starts or ends. */
const SEAM = /[a-z](?=[A-Z\d])|[A-Z](?=\d)|\d(?=[A-Za-z])/g;
const RANDOM = { length: 10, seamsPerCharacter: 0.3 };
const ERROR_CODE = /^[A-Z]{1,3}\d{1,6}$/;
const POD_SUFFIX = /<id>-[a-z0-9]{5}\b/g;
const LONG_NUMBER = /\d{6,}/g;
/** What stands before a number that is a name and not a count. */
const NAMES_A_NUMBER =
  /(?:\b(?:code|status|errno|error|signal|http|sqlstate|version|python|java|release|returned|responded with)\W{0,3}|HTTP\/[\d.]+ |[A-Z]{2}-|[a-z ][=<>~^]=|[@^~]|\.so\.|\w\/|^(?:\w+: )?\()$/i;
const BEFORE_A_PORT = /(?:<host>['"]?[:,] ?|\bport\W{1,2}|[a-z]{2}:|::| :)$/i;
const BEFORE_A_POSITION = /\.[A-Za-z]{1,5}:(?:\d+:)?$/;
const HOST_NAME = /(?:\/\/[^\s/]*|\.(?:com|org|net|io|dev|local|internal)):$/;
const HTTP_STATUS = /^[345]\d\d$/;
const SPEAKS_HTTP = /http|status|request|response|\b(?:GET|POST|PUT|DELETE)\b|\d{3}:? \(?(?:[A-Z][a-z]+ ?)+/i;
const MEASURED = /^ ?(?:[mn]?s|sec|seconds|bytes|[kMG]B)\b|^%/;
const COUNTED = /\b(?:line|column|col|char|position|offset|byte|pid|after|attempt|row|id)\W{1,2}$/i;
/** `1.4`, `v1.4.2`, `2.1.0rc1`. A number inside a word (`python3.8`) is part of a name. */
const VERSION = /^v?\d+(?:\.\d+)+(?:(?:a|b|rc)\d+)?$/;
const ASKED_FOR =
  /(?:[=<>~^]=? |[=<>]=|[<>~^]|- [\w.-]+=|\.so\.|\b(?:require[sd]?|needs?|expected|wanted|specified|least|minimum|version|revision|tag|find|locate|resolve|such|matching|not found|unknown|unsupported)\b(?:[:,]? (?!from |in |by |after |but )[^\s,(]+){0,3}:? [^\s(]*)['"]?$/i;
const AT_HAND = /\b(?:running|current(?:ly)?|installed|have|got|using|actual|your|but found)(?: [a-z]+){0,3}\W+$/i;
const IS_LACKING = /^\S* (?:is |was |does )?(?:not |un)(?:found|installed|available|supported|exist)/i;
/** From here up the kernel hands out ports at random. */
const FIRST_EPHEMERAL_PORT = 32768;

/** The text without times, addresses, ids, counts and most versions. Error codes, HTTP statuses and fixed ports stay. */
export function withoutVaryingNumbers(line: string, keepValues: boolean): string {
  let text = line;
  if (text.includes("-") && text.length > 35) text = text.replace(UUID, "<id>");
  if (CLOCK.test(text)) text = text.replace(TIME, "<time>");
  if (DOTTED.test(text) || holdsAny(text, ["localhost", "::1"])) text = text.replace(ADDRESS, "<host>");
  text = text.replace(TOKEN, (token, at: number) => {
    if (text.endsWith("Errno ", at) || (token >= "A" && ERROR_CODE.test(token))) return token;
    const [before, after] = [text.slice(Math.max(0, at - 60), at), text.slice(at + token.length)];
    if (!keepValues && token.includes(".") && VERSION.test(token)) return isSubject(before, after) ? token : "<n>";
    if (!QUANTITY.test(token))
      return IDENTIFIER.test(token.toLowerCase()) ? "<id>" : withoutRandomEnd(token).replace(LONG_NUMBER, "<n>");
    return keepValues || isName(token, before, after, text) ? token : "<n>";
  });
  if (text.includes("<n> ")) text = text.replace(WITH_UNIT, "<n>").replace(NAMED_PROCESS, "$1");
  return text.includes("<id>-") ? text.replace(POD_SUFFIX, "<id>") : text;
}

/** A generated key, as in `cus_Qm4Zk81LxPa0Tw`. The humps of a name are farther apart, and hold whole words. */
function withoutRandomEnd(token: string): string {
  const end = token.slice(token.lastIndexOf("_") + 1);
  if (end.length < RANDOM.length || end.includes(".") || /[a-z]{4}/.test(end) || !/\d/.test(end) || !/[a-z]/.test(end))
    return token;
  const isRandom = (end.match(SEAM)?.length ?? 0) >= end.length * RANDOM.seamsPerCharacter;
  return isRandom ? `${token.slice(0, -end.length)}<id>` : token;
}

/** Whether a version is what was asked for or is missing. Any other only says which release was at hand. */
function isSubject(before: string, after: string): boolean {
  if (MEASURED.test(after)) return false;
  return IS_LACKING.test(after) || (ASKED_FOR.test(before) && !AT_HAND.test(before));
}

function isName(token: string, before: string, after: string, text: string): boolean {
  if (token.length > 5 || MEASURED.test(after) || COUNTED.test(before)) return false;
  if (BEFORE_A_POSITION.test(before) && !HOST_NAME.test(before)) return false;
  if (BEFORE_A_PORT.test(before)) return Number(token) < FIRST_EPHEMERAL_PORT;
  const isQuoted = `'"`.includes(before.at(-1) ?? " ") && before.at(-1) === after[0];
  const isPadded = token.length > 2 && token.startsWith("0");
  return isQuoted || isPadded || NAMES_A_NUMBER.test(before) || (HTTP_STATUS.test(token) && SPEAKS_HTTP.test(text));
}
