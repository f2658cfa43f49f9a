import { isDegraded } from "../learning/advice/trust.ts";
import type { FixSummary } from "../learning/fix/fix.ts";
import { NO_FIX } from "../learning/fix/fix.ts";
import { keyOf, keys, type MemoryRecord, type Protocol } from "../learning/records.ts";
import { advicePhrase, fixPhrase, withNote } from "../views/wording.ts";
import type { Intervention } from "./intervention.ts";
import type { Recurrence, Recurrences, Remedy } from "./recurrences.ts";
import { ofError, ofFix, ofProtocol, ofStruggle, SEVERAL } from "./remarks.ts";

/** What a repository's store adds to its journal. */
export interface Background {
  records: MemoryRecord[];
  /** In how many sessions each record held a command back. */
  held: Map<string, number>;
}

/** Joins the parts that were always needed together, and drops those that only came along with a stronger one. */
function wholeFixes(remedies: Remedy[]): (Remedy & { fix: FixSummary })[] {
  const whole = new Map<Recurrence, Remedy & { fix: FixSummary }>();
  for (const remedy of remedies.toSorted((a, b) => b.needed - a.needed)) {
    const known = whole.get(remedy.latest) ?? { ...remedy, fix: NO_FIX };
    if (known.needed > remedy.needed) continue;
    const { fix_cmd = known.fix.fix_cmd, fix_edits = [], fix_steps = [] } = remedy.part;
    const lists = {
      fix_edits: [...known.fix.fix_edits, ...fix_edits],
      fix_steps: [...known.fix.fix_steps, ...fix_steps],
    };
    whole.set(remedy.latest, { ...known, fix: { ...known.fix, fix_cmd, ...lists } });
  }
  return [...whole.values()];
}

/** What to change about everything that recurred at least `least` times. */
export function prescribe(seen: Recurrences, least: number, { records, held }: Background): Intervention[] {
  const byKey = new Map(records.map((record) => [keyOf(record), record]));
  function knownFix({ latest, fix }: Recurrence): string {
    const scar = byKey.get(keys.scar(latest.fp));
    if (scar && isDegraded(scar)) return "";
    const told =
      scar?.kind === "scar" ? withNote(advicePhrase(scar), scar.note) : fix && withNote(fixPhrase(fix), null);
    return told ? ` Known fix${scar && scar.origin !== "own" ? " (shared)" : ""}: ${told}` : "";
  }

  const fixes = wholeFixes([...seen.remedies.values()].filter(({ needed }) => needed >= least));
  const struggles = [...seen.struggles.values()].filter(({ attempts }) => attempts.size >= Math.max(SEVERAL, least));
  const protocols = records
    .filter((record) => record.kind === "protocol")
    .filter((each) => !each.retired && !isDegraded(each));
  const curedBy = ({ shape, fps }: Protocol): Recurrence[] =>
    fps.flatMap((fp) => seen.errors.get(`${shape} ${fp}`) ?? []);
  const explained = new Set([
    ...protocols.filter(({ successes }) => successes >= least).flatMap(curedBy),
    ...fixes.flatMap(({ cured }) => [...cured]),
    ...struggles.flatMap(({ failures }) =>
      [...failures].flatMap(([error, count]) => (count === error.failures ? error : [])),
    ),
  ]);
  const isTold = ({ shape }: Protocol): boolean =>
    fixes.some(({ fix, latest }) => fix.fix_cmd && latest.latest.shape === shape);
  return [
    ...[...seen.errors.values()].flatMap((error) => ofError(error, least, explained.has(error), knownFix)),
    ...struggles.map((struggle) => ofStruggle(struggle, knownFix)),
    ...fixes.map(ofFix),
    ...protocols.flatMap((each) => ofProtocol(each, held.get(each.id) ?? 0, least, isTold(each), curedBy(each))),
  ];
}
