import { adviceOf } from "../../learning/advice.ts";
import { fixOf } from "../../learning/fix.ts";
import type { Listed } from "../../learning/records.ts";
import { maskAll } from "../../secrets/mask.ts";
import { FORMAT_VERSION } from "../layout.ts";

/** Account names that are ordinary words, and name nobody. */
const NOBODY = "root user admin home node app dev test build runner ubuntu debian vscode codespace docker git www";
const ANY_HOME = /(?<![\w.~-])(?:\/home|\/Users)\/[\w.-]+(?=\/|\b)/g;

/** Who and where the person is that shares. */
export interface Person {
  root: string;
  home: string;
  names: string[];
}

type Line = Record<string, unknown>;

/** The fields that may be published inside another: of a change, its settings and invocations, and a rewrite. */
const INNER_FIELDS = ["from", "to", "launcher", "flags", "dir", "settings", "name", "value", "text", "paths"];

function listed<Value>(value: Value): Value {
  return JSON.parse(JSON.stringify(value, INNER_FIELDS));
}

/** All that a clone needs to recall a record, in the form that every release reads. A field is published only by name. */
function conclusion(record: Listed, reader: string): Line {
  const { kind, shape, failed_cmd, ms } = record;
  const common = { v: FORMAT_VERSION, reader, kind, shape, failed_cmd, ms };
  if (record.kind === "protocol") {
    const { cmd, change, fps, general, place, failed_place, scope, proven } = record;
    return {
      ...common,
      cmd,
      change: listed(change),
      fps,
      ...(general ? { general } : {}),
      place,
      failed_place,
      scope,
      proven,
    };
  }
  const { fp, error_line, class: failureClass, evidence, note } = record;
  const { fix_cmd, fix_edits, fix_steps, fix_moved, patch, patch_gap, local_to, change, rewrite } = fixOf(record);
  const ended = adviceOf(record)[0]?.ended === "gone" ? { ended: "gone" } : {};
  return {
    ...common,
    fp,
    error_line,
    class: failureClass,
    evidence,
    ...{ fix_cmd, fix_edits, fix_steps, fix_moved, patch, patch_gap, local_to },
    ...(rewrite ? { rewrite: listed(rewrite) } : {}),
    change: listed(change),
    ...ended,
    note,
  };
}

/** A record as `export` writes it: all that another store needs, and nothing that only means something in this one. */
export function exported(record: Listed, reader: string): Line {
  const { id, repo, session, successes, misses } = record;
  const line = { ...conclusion(record, reader), id, repo, session, successes, misses };
  if (record.kind === "protocol") return { ...line, retired: record.retired };
  const { earlier, episodes, correction } = record;
  // The hashes of secrets and of folders are under this store's key.
  const unkeyed = (name: string, value: unknown): unknown =>
    name === "print" ? undefined : name === "prints" ? [] : value;
  const evidence =
    episodes[0]?.given && !correction ? {} : JSON.parse(JSON.stringify({ episodes, correction }, unkeyed));
  return { ...line, portable: fixOf(record).portable, earlier, ...evidence };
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
export function anonymous(record: Listed, reader: string, person: Person): Line {
  const line = conclusion(record, reader);
  const inText = scrubber(person, "~", "<user>");
  const inCommand = scrubber(person, "$HOME", "${USER}");
  const shared = Object.fromEntries(
    Object.entries(line).map(([name, value]) => {
      if (["kind", "class", "reader", "fp", "fps", "patch_gap", "ended"].includes(name)) return [name, value];
      return [name, maskAll(value, /cmd$|steps$|^change$|^rewrite$/.test(name) ? inCommand : inText)];
    }),
  );
  return shared.patch !== line.patch ? { ...shared, patch_gap: "masked" } : shared;
}
