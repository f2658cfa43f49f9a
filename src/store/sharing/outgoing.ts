import { fixOf } from "../../learning/advice/advice.ts";
import type { Fix } from "../../learning/fix/fix.ts";
import type { Listed } from "../../learning/records.ts";
import { maskAll } from "../../secrets/mask.ts";
import { SHARED_VERSION } from "../layout.ts";

/** Account names that are ordinary words, and name nobody. */
const NOBODY = "root user admin home node app dev test build runner ubuntu debian vscode codespace docker git www";
const ANY_HOME = /(?<![\w.~-])(?:\/home|\/Users)\/[\w.-]+(?=\/|\b)/g;

const KEPT_AS_IT_IS = ["kind", "class", "reader", "fp", "fps", "gave_way_to", "gap", "ended", "how"];
const IN_COMMAND = /cmd$|^(?:change|text|value|prefix|request|from|to|after)$/;

/** Who and where the person is that shares. */
export interface Person {
  root: string;
  home: string;
  names: string[];
}

type Line = Record<string, unknown>;

/** The fields that may be published inside another: of a change, its settings and its invocations. */
const INNER_FIELDS = ["from", "to", "launcher", "flags", "dir", "settings", "name", "value", "text", "paths"];

function listed<Value>(value: Value): Value {
  return JSON.parse(JSON.stringify(value, INNER_FIELDS));
}

/** The hashes of secrets and of folders are under this store's key. */
function unkeyed<Value>(value: Value): Value {
  return JSON.parse(
    JSON.stringify(value, (name, own) => (name === "print" ? undefined : name === "prints" ? [] : own)),
  );
}

function published({ ms, ended, failed, retry, parts }: Fix): Fix {
  return unkeyed({
    ms,
    ended,
    failed: { ...failed, recommended: [] },
    retry,
    parts: parts.filter(({ kind }) => kind !== "path"),
  });
}

/** All that a clone needs to recall a record. A field is published only by name. */
function conclusion(record: Listed, reader: string): Line {
  const { kind, shape, failed_cmd, ms } = record;
  const common = { v: SHARED_VERSION, reader, kind, shape, failed_cmd, ms };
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
  const { fp, error_line, class: failureClass, evidence, local, note, gave_way_to = [] } = record;
  const fix = fixOf(record);
  return {
    ...common,
    fp,
    error_line,
    class: failureClass,
    evidence,
    local,
    fix: fix ? published(fix) : null,
    note,
    gave_way_to,
  };
}

/** A record as `export` writes it: all that another store needs, and nothing that only means something in this one. */
export function exported(record: Listed, reader: string): Line {
  const { id, repo, session, successes, misses } = record;
  const line = { ...conclusion(record, reader), id, repo, session, successes, misses };
  if (record.kind === "protocol") return { ...line, retired: record.retired };
  const { earlier, episodes, track, correction } = record;
  return { ...line, earlier, ...unkeyed({ episodes, track, correction }) };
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
  const scrubbed = (value: unknown, name: string): unknown => {
    if (KEPT_AS_IT_IS.includes(name)) return value;
    if (Array.isArray(value)) return value.map((item) => scrubbed(item, name));
    if (typeof value !== "object" || value === null || name === "change")
      return maskAll(value, IN_COMMAND.test(name) ? inCommand : inText);
    const fields = Object.fromEntries(Object.entries(value).map(([inner, own]) => [inner, scrubbed(own, inner)]));
    return "patch" in value && fields.patch !== value.patch ? { ...fields, gap: "masked" } : fields;
  };
  return scrubbed(line, "") as Line;
}
