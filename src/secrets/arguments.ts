import { matchAt } from "./spans.ts";
import { type Mention, matchedAt, stringAt, type Value, wordAt } from "./values.ts";

const GAP = /[ \t](?:\\\r?\n\s{0,40})?(?=[^\s=-])/y;
/** As in `--token is required` and `--token <TOKEN>`. */
const NOT_AN_ARGUMENT = /^(?:is|was|or|and|to|not|must|cannot|requires|flag|option|argument|true|false)$|^[<[|>]/;
const UP_TO_QUOTE = { "'": /(=)[^'\n]{1,2000}(?=')/y, '"': /(=)[^"\n]{0,2000}[^"\\\n](?=\\?")/y };
/** What takes a name and then a value: a Dockerfile, csh, and `npm config set //host/:_authToken`. */
const SETTER =
  /^[\s+-]*ENV $|\bsetenv $|\bconfig(?:ure)? (?:-\S+ ){0,3}set (?:-\S+ ){0,3}\S*$|\bgit config (?:-\S+ ){0,3}$/;

function argumentAt(mention: Mention, at: number): Value | undefined {
  const value = stringAt(mention, at) ?? wordAt(mention, at);
  return value.quote === "" && NOT_AN_ARGUMENT.test(value.text) ? undefined : value;
}

function nextArgument(mention: Mention): Value | undefined {
  const gap = matchAt(GAP, mention.text, mention.end)?.[0];
  return gap ? argumentAt(mention, mention.end + gap.length) : undefined;
}

/** The value in `'--password=a b'` and `'PASSWORD=a b'`, which are quoted whole. */
function quotedWhole({ text, name, line, end }: Mention): Value | undefined {
  const quote = line.at(-1);
  if (quote !== "'" && quote !== '"') return undefined;
  const value =
    name.startsWith("-") || name === name.toUpperCase() ? matchedAt(UP_TO_QUOTE[quote], text, end) : undefined;
  return value && !/^["'\\]/.test(value.text) ? value : undefined;
}

/** The value that a command line gives to a name. */
export function argumentValue(mention: Mention): Value | undefined {
  const { text, name, line, end } = mention;
  const flag = name.startsWith("-");
  if (text[end] === "=") return quotedWhole(mention) ?? (flag ? argumentAt(mention, end + 1) : undefined);
  return flag || SETTER.test(line) ? nextArgument(mention) : undefined;
}
