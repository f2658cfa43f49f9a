import type { Listed } from "../learning/records.ts";
import { maskAll } from "../secrets/mask.ts";
import { FORMAT_VERSION } from "../store/layout.ts";

/** Account names that are ordinary words, and name nobody. */
const NOBODY = "root user admin home node app dev test build runner ubuntu debian vscode codespace docker git www";
const ANY_HOME = /(?<![\w.~-])(?:\/home|\/Users)\/[\w.-]+(?=\/|\b)/g;

/** Who and where the person is that shares. */
export interface Person {
  root: string;
  home: string;
  names: string[];
}

/** A record as `export` writes it: all that another store needs, and nothing that only means something in this one. */
export function exported(record: Listed, reader: string): Record<string, unknown> {
  const { tree: _tree, missed_in: _missedIn, origin: _origin, ...rest } = record;
  const settings = rest.change?.settings.map(({ print: _print, ...setting }) => setting);
  return { v: FORMAT_VERSION, reader, ...rest, change: rest.change && { ...rest.change, settings } };
}

/** Rewrites a text without the person in it. Commands get words that a shell fills in again. */
function scrubber({ root, home, names }: Person, home$: string, user$: string): (text: string) => string {
  const literal = (text: string): string => text.replace(/[^\w/]/g, "\\$&");
  const whole = (path: string): RegExp => new RegExp(`(?<![\\w.-])${literal(path)}(?![\\w.-])`, "g");
  const people = names.filter((name) => name.length > 2 && !NOBODY.split(" ").includes(name));
  return (text) => {
    const rooted = root.length > 1 ? text.replaceAll(`${root}/`, "").replace(whole(root), ".") : text;
    const homeless = (home.length > 1 ? rooted.replace(whole(home), () => home$) : rooted).replace(
      ANY_HOME,
      () => home$,
    );
    return people.reduce(
      (rest, name) => rest.replace(new RegExp(`(?<![A-Za-z0-9])${literal(name)}(?![A-Za-z0-9])`, "g"), () => user$),
      homeless,
    );
  };
}

/** A record as `share` writes it: with no home path, user name, session or count. */
export function anonymous(record: Listed, reader: string, person: Person): Record<string, unknown> {
  const { id, repo, session, successes, misses, earlier, portable, retired, ...rest } = exported(record, reader);
  const inText = scrubber(person, "~", "<user>");
  const inCommand = scrubber(person, "$HOME", "${USER}");
  const shared = Object.fromEntries(
    Object.entries(rest).map(([name, value]) => {
      if (["kind", "class", "reader", "fp", "fps", "patch_gap"].includes(name)) return [name, value];
      return [name, maskAll(value, /cmd$|steps$|^change$/.test(name) ? inCommand : inText)];
    }),
  );
  return record.kind === "scar" && shared.patch !== record.patch ? { ...shared, patch_gap: "masked" } : shared;
}
