/** A folder may be `Program Files (x86)`, `(shop)` or `[slug]`. */
const PATH =
  /(^|[\s'"`(=[<,])((?:file:\/\/)?(?:[A-Za-z]:|[\w@~.$*+-]*)(?:[/\\](?:[\w.-]+(?: [A-Z(][\w()]*)+|\([\w.-]+\)|\[[\w.[\]]+)(?=[/\\])|[/\\][\w@~.$%*+#\u00c0-\uffff-]+)+[/\\]?)/g;
const SEARCH_PATH = /(?<![\w/:])\/[\w@~.+/-]+(?::\/[\w@~.+/-]+){2,}/g;
const ROOTED = /^(?:file:|[A-Za-z]:|~|[/\\])/;
const FILE_SYSTEM =
  /^(?:file:|[A-Za-z]:|~|\/(?:home|Users|root|tmp|var|private|srv|opt|mnt|usr|app|src|code|builds?|work\w*|runner|github|data|__w)\b)/;
const TEMPORARY = /^(?:\/private)?\/(?:tmp|var\/tmp|var\/folders)\/|[/\\]Temp[/\\]/;
const RANDOM_NAME = /^(?:cc\w{6}\.\w+|\.?te?mp[\w.-]{6,}|.*[-_.](?=\w*\d)(?=\w*[A-Za-z])\w{6,}(?:\.\w+)?)$/;
const EXTENSION = /\w\.[A-Za-z]\w{0,9}$|^\.\w/;
/** Files whose folder is part of their name. */
const NAMED_BY_FOLDER = /\.h(?:pp|h|xx)?$|^(?:index|mod|__init__)\./;
const AS_A_PLACE =
  /\b(?:in|from|at|under|inside|within|for|to)(?: (?:the )?(?:directory|folder|dir))?:? ['"`]?$| \($|\b(?:cwd|root|dir)[=:] ?['"]?$|[a-z]Dir:? $/;
const IS_MISSING = /no such|not exist|denied|exists|not a directory|is a directory|not found|not empty/i;

/** The text with each path reduced to what is the same in every checkout: usually its last name. */
export function withoutFolders(line: string): string {
  const text = line.includes(":/") ? line.replace(SEARCH_PATH, "<dirs>") : line;
  return text.replace(PATH, (_, before: string, written: string, at: number) => {
    const path = written.endsWith(".") ? written.slice(0, -1) : written;
    return before + reduced(path, text.slice(0, at + before.length), text) + written.slice(path.length);
  });
}

function reduced(path: string, preceding: string, text: string): string {
  const names = path
    .replaceAll("\\", "/")
    .split("/")
    .filter((name) => name && name !== "." && name !== "..");
  const name = names.at(-1) ?? path;
  const isFile = EXTENSION.test(name);
  // `./config` is not the package `config`.
  if (!isFile && path.startsWith(".") && preceding.includes("module ")) return `./${names.join("/")}`;
  if (!ROOTED.test(path))
    return isFile && !NAMED_BY_FOLDER.test(name) && !names[0]?.includes(".") ? name : names.join("/");
  if (TEMPORARY.test(path) && RANDOM_NAME.test(name)) return isFile ? "<tmp>" : "<dir>";
  if (isFile) return name;
  // Anything else may be a URL's path, where every part counts.
  if (!FILE_SYSTEM.test(path) && !IS_MISSING.test(text)) return path;
  // A folder that is only where the error happened is often the checkout itself, under any name.
  return AS_A_PLACE.test(preceding) || (!IS_MISSING.test(text) && /director|folder|repositor/i.test(preceding))
    ? "<dir>"
    : name;
}
