import { basename } from "node:path";
import { fromRoot, withoutCheckout } from "../../command/relative.ts";
import { lists } from "../../support/word-list.ts";

/** Accounts that name nobody. */
const NOBODY =
  "root user admin home node app dev test build runner ubuntu debian vscode codespace docker git www linuxbrew Shared";
const ANY_HOME = /(?<![\w.~-])(?:\/home|\/Users)\/([\w.-]+)/g;
/** A path inside the repository is the same for everyone, and is none of these. */
const OUTSIDE_PATH = /(?:(?<![\w.*@)\]}/-]|\$PWD"|<root>)[~/]|(?<=\s-\w|\$HOME)\/)[^\s'"`;,()<>]*/;
const URL = /(?<![\w+])[\w+]+:\/\/[^\s'"`<>]*/;
/** `ann@db`, `'ann'@'10.0.0.5'` and `git@example.com:ann/shop`, but not `left-pad@1.3.0`. */
const ADDRESS = /(?<![\w.+-])[\w.+-]+'?@'?(?:(?!latest|next)[A-Za-z]|\d+\.\d+\.\d+\.\d)[\w.:/~-]*/;
const PLACES = new RegExp([URL, ADDRESS, OUTSIDE_PATH].map(({ source }) => source).join("|"), "g");

/** In an error, these stand for the reader's own, so that it has the fingerprint that it has for them. */
const [ROOT, USER] = ["<root>", "<user>"];
const OF_ERROR = "error_line evidence";
const IN_COMMAND =
  "cmd failed_cmd text value prefix request from to after launcher flags operands selection filters scope";

/** Who and where someone is that shares or reads. */
export interface Person {
  root: string;
  home: string;
  names: string[];
}

export function personAt(root: string): Person {
  const { HOME: home = "", USER: user, LOGNAME: login } = process.env;
  return { root, home, names: [...new Set([user, login, basename(home)].flatMap((name) => name || []))] };
}

function wholePath(path: string): RegExp {
  return new RegExp(`(?<![\\w.-])${RegExp.escape(path)}(?![\\w.-])`, "g");
}

/** A line's fields with each text changed. `dir` is where the command runs that it is part of. */
function mapped(
  value: unknown,
  change: (text: string, field: string, dir: string) => string,
  field = "",
  dir = ".",
): unknown {
  if (typeof value === "string") return change(value, field, dir);
  if (Array.isArray(value)) return value.map((item) => mapped(item, change, field, dir));
  if (typeof value !== "object" || value === null) return value;
  const old = value as { dir?: string; retry?: { dir: string }; change?: { to: { dir: string } }; patch?: string };
  const here = old.dir ?? old.retry?.dir ?? old.change?.to.dir ?? dir;
  const fields = Object.fromEntries(Object.entries(old).map(([name, own]) => [name, mapped(own, change, name, here)]));
  // `fix` must not write a placeholder into a file.
  return fields.patch === old.patch ? fields : { ...fields, gap: "masked" };
}

/** Fields that hold in any clone: the checkout's own path is gone from them. */
export function withoutRoot<Fields>(fields: Fields, { root }: Person): Fields {
  return mapped(fields, (text, field, dir) => {
    if (lists(OF_ERROR, field)) return root.length > 1 ? text.replace(wholePath(root), ROOT) : text;
    return lists(IN_COMMAND, field) ? withoutCheckout(text, root, dir) : fromRoot(text, root);
  }) as Fields;
}

/** Between single quotes, a shell would not fill a variable in. */
function expanding(command: string): string {
  return command.replace(/"(?:[^"\\]|\\.)*"|'[^']*'/gs, (quoted) =>
    quoted.startsWith("'") ? quoted.replace(/\0([^\0]*)\0/g, `'"$1"'`) : quoted,
  );
}

/** Fields without a home folder, and without the user's name in a path or an address. Elsewhere it may be any word. */
export function withoutPerson<Fields>(fields: Fields, { home, names }: Person): Fields {
  const people = names.filter((name) => name.length > 2 && !lists(NOBODY, name)).map(RegExp.escape);
  const anyName = new RegExp(`(?<![A-Za-z0-9])(?:${people.join("|") || "(?!)"})(?![A-Za-z0-9])`, "g");
  return mapped(fields, (text, field) => {
    const isCommand = lists(IN_COMMAND, field);
    const [ownHome, ownName] = isCommand ? ["\0$HOME\0", "\0${USER}\0"] : ["~", USER];
    const masked = (home.length > 1 ? text.replace(wholePath(home), () => ownHome) : text)
      .replace(ANY_HOME, (found, name) => (lists(NOBODY, name) ? found : ownHome))
      .replace(PLACES, (place) => place.replace(anyName, () => ownName));
    return isCommand && masked !== text ? expanding(masked).replaceAll("\0", "") : masked;
  }) as Fields;
}

/** A shared error as this person would meet it. */
export function asMetBy({ root, names: [name = "user"] }: Person, text: string): string {
  return text.replaceAll(ROOT, () => root).replaceAll(USER, () => name);
}

/** Whether a line's error may have another fingerprint for each reader. */
export function isPersonal(line: string): boolean {
  return line.includes(USER);
}
