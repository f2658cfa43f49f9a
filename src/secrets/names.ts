/** Every secret name has one of these in it, and most text has none. */
export const SECRET_HINT = /pass|secret|token|key|cred|auth|pw|pat(?![a-z])|cookie|salt|signature|webhook|jwt/i;

const SECRET_ENDING = /(?:PASS(?:WORD|WD|PHRASE|CODE|KEY)|SECRET|TOKEN|CREDENTIAL)(?:S|VALUE|STRING|HASH|DATA)?$/;
/** Secret only at the end of a name: `PW_WORKERS` is Playwright's. */
const SHORT_ENDING = /^(?:(?:DB|ADMIN|ROOT|USER)?PWD?|CREDS?|(?:DB|STORE|KEY|ADMIN|ROOT|USER)PASS)$/;
/** Any other `…PASS` is a password in a variable or a flag, but for these. */
const OTHER_PASS = /(?:BY|COM|ASK|SUR|OVER|LOW|HIGH|BAND|MULTI|RENDER|^X)PASS$/;
const SECRET_WORDS = ["PASS", "PAT", "AUTH", "AUTHORIZATION", "COOKIE", "SALT", "SIGNATURE", "WEBHOOK", "JWT"];
/** What makes a `key` in code or a flag secret; `sort_key` and `cacheKey` are not. */
const SECRET_KEY_KINDS = "API ACCESS AUTH SECRET PRIVATE SIGNING ENCRYPTION MASTER LICENSE APP CLIENT ACCOUNT DEPLOY";
const PLAIN_KEY_KINDS = "SORT CACHE FOREIGN PARTITION RANGE ROUTING LOOKUP GROUP PUB HOT MON DON TUR HOC JOC";
/** A name that ends so says something about a secret, and is not one. */
const ABOUT_A_SECRET =
  "FILE PATH DIR SOCK URI URL ENDPOINT HOST NAME USER TYPE MODE METHOD PROVIDER HEADER FIELD ENV LENGTH SIZE COUNT " +
  "LIMIT TTL TIMEOUT EXPIRY ENABLED DISABLED REQUIRED STDIN ERROR EXCEPTION";
const NOT_SECRET_STARTS = ["MAX", "MIN", "NUM", "NO", "USE", "HAS", "IS", "PUBLIC"];

function isSecretKey(kind: string, variable: boolean): boolean {
  return variable ? !PLAIN_KEY_KINDS.split(" ").includes(kind) : SECRET_KEY_KINDS.split(" ").includes(kind);
}

/** Whether a variable, flag or field of this name holds a secret. */
export function isSecretName(name: string): boolean {
  const words = name
    .replace(/([a-z0-9])([A-Z])/g, "$1_$2")
    .toUpperCase()
    .split(/[^A-Z0-9]+/)
    // `API_KEY2` is a second `API_KEY`.
    .map((word) => word.replace(/(?<=[A-Z]{2})\d+$/, ""))
    .filter(Boolean);
  const last = words.at(-1) ?? "";
  if (NOT_SECRET_STARTS.includes(words[0] ?? "")) return false;
  if (ABOUT_A_SECRET.split(" ").includes(last) && !words.includes("WEBHOOK")) return false;
  const variable = name === name.toUpperCase();
  if (SHORT_ENDING.test(last) && name !== "PWD") return true;
  if (last.endsWith("PASS") && (variable || name.startsWith("-")) && !OTHER_PASS.test(last)) return true;
  return words.some((word, index) => {
    if (word === "KEY") return index > 0 && isSecretKey(words[index - 1] ?? "", variable);
    if (word.endsWith("KEY") && isSecretKey(word.slice(0, -"KEY".length), variable)) return true;
    if (word === "PWD") return index > 0;
    return SECRET_ENDING.test(word) || SECRET_WORDS.includes(word);
  });
}
