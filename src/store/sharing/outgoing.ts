import type { Advice } from "../../learning/advice/advice.ts";
import type { Fix } from "../../learning/fix/fix.ts";
import { cameBack, type Listed, type Protocol, type Scar } from "../../learning/records.ts";
import type { Mask } from "../../secrets/mask.ts";
import { Refusal } from "../../support/refusal.ts";
import { SHARED_VERSION } from "../layout.ts";
import { BadLine, checked } from "./line.ts";

/** A line's fields, apart from its version. */
export type Fields = Record<string, unknown>;

const OF_ANY = ["kind", "shape", "failed_cmd", "ms"];
const OF_PROTOCOL = [...OF_ANY, "cmd", "change", "fps", "general", "place", "failed_place", "scope", "proven"];
const OF_SCAR = [...OF_ANY, "error_line", "class", "evidence", "local", "gave_way_to", "recurs", "unseen", "fixes"];
const COUNTS = ["repo", "session", "successes", "misses"];
const HISTORY = ["note", "own_note", "published", "unneeded_in", "earlier", "episodes", "track", "correction"];

/** These fields of a record, as a reader of the line will take them: nothing inside them is unknown or over a limit. */
function named(names: string[], record: Listed & Fields, reader: string, mask?: Mask): Fields {
  const pick = (from: object): Fields => Object.fromEntries(names.map((name) => [name, (from as Fields)[name]]));
  const line = checked(JSON.parse(JSON.stringify({ v: SHARED_VERSION, ...pick(record) })), mask);
  if (line instanceof BadLine) throw new Refusal(`${record.kind} ${record.id} is damaged: ${line.why}`);
  // These two only let a run find the line without parsing it.
  return { reader, ...(record.kind === "scar" && { fp: record.fp, family: record.family }), ...pick(line) };
}

/** Advice as a conclusion: whatever spoke against a part has been weighed. */
export function concluded(fix: Fix | Advice): Fix {
  const parts = fix.parts.map(({ inVain: _inVain, generated: _generated, ...part }) => part);
  const earned = "earned" in fix ? fix.earned : fix.given?.earned;
  const given = { gap: fix.given?.gap ?? null, ...(earned && { earned }) };
  return { ms: fix.ms, ended: fix.ended, failed: { ...fix.failed, recommended: [] }, retry: fix.retry, parts, given };
}

function withFixes(scar: Scar, fixes: Fix[]): Scar & Fields {
  return { ...scar, fixes, ...(cameBack(scar) && { recurs: true }) };
}

/** All that a clone needs to recall a scar, and no session or count. */
export function sharedScar(scar: Scar, fixes: Fix[], notes: string[], reader: string, mask?: Mask): Fields {
  return named([...OF_SCAR, "notes"], { ...withFixes(scar, fixes), notes }, reader, mask);
}

export function sharedProtocol(protocol: Protocol, reader: string, mask?: Mask): Fields {
  return named(OF_PROTOCOL, { ...protocol }, reader, mask);
}

/** A record as `export` writes it: all that another store needs, and nothing that only means something in this one. */
export function exported(record: Listed, fix: Fix | undefined, reader: string): Fields {
  if (record.kind === "protocol")
    return { id: record.id, ...named([...OF_PROTOCOL, ...COUNTS], { ...record }, reader) };
  const isOwnNote = !!record.note && record.origin === "own";
  const whole = { ...withFixes(record, fix ? [concluded(fix)] : []), ...(isOwnNote && { own_note: true as const }) };
  return { id: record.id, ...named([...OF_SCAR, ...COUNTS, ...HISTORY], whole, reader) };
}
