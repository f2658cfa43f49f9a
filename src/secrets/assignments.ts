import { argumentValue } from "./arguments.ts";
import { declaredValue } from "./declarations.ts";
import { isSecretName, SECRET_HINT } from "./names.ts";
import { settingValue } from "./settings.ts";
import { matchAt, type Span } from "./spans.ts";
import { isStandIn, type Mention, type Value, wordAt } from "./values.ts";

const NAME = new RegExp(`(?<![\\w.-])(?=[\\w.-]{0,60}(?:${SECRET_HINT.source}))[\\w.-]{1,80}(?![\\w.-])`, "gi");
const CONTEXT = 120;

function mentionOf(text: string, { 0: name, index }: RegExpExecArray): Mention {
  const before = text.slice(Math.max(0, index - CONTEXT), index);
  return { text, name, before, line: before.slice(before.lastIndexOf("\n") + 1), end: index + name.length };
}

function valueGivenTo(mention: Mention): Value | undefined {
  const { name, line } = mention;
  // `PWD` is the working folder, except in a connection string.
  if (!isSecretName(name) && !(name === "PWD" && line.endsWith(";"))) return undefined;
  return argumentValue(mention) ?? declaredValue(mention) ?? settingValue(mention);
}

/** The values that a text gives to secret-looking names. The patterns for them run only after such a name. */
export function namedSecrets(text: string): Span[] {
  const found: Span[] = [];
  let at = 0;
  for (let match = matchAt(NAME, text, at); match; match = matchAt(NAME, text, at)) {
    const mention = mentionOf(text, match);
    const value = valueGivenTo(mention);
    at = mention.end;
    if (!value || isStandIn(value, mention)) continue;
    const secret = value.partial ? wordAt(mention, value.start, text.length) : value;
    found.push(secret);
    at = secret.end;
  }
  return found;
}
