import { keyOf, type MemoryRecord } from "../../learning/records.ts";
import type { Forgotten } from "../../store/forgotten.ts";
import type { MemoryFile } from "../../store/memory-file.ts";
import { MemoryRecords } from "../replay/memory-store.ts";

/**
 * Whether the store has heard of a run. One that is `counted` only sets the scene for later ones. One is `doubtful` if
 * an earlier `learn` may have counted it: in a copy of its file, or with a reader that understood less.
 */
export type Novelty = "new" | "doubtful" | "counted";

/** The time of the latest run that a record has heard of. */
function lastHeard(record: MemoryRecord | undefined): number {
  return Math.max(record?.ms ?? 0, ...(record?.kind === "scar" ? record.episodes.map(({ ms }) => ms) : []));
}

/** A repository's records while its past is played. Nothing reaches the disk before `save`. */
export class PastMemory extends MemoryRecords {
  playing: { ms: number; novelty: Novelty } = { ms: 0, novelty: "counted" };
  private readonly stored: Map<string, MemoryRecord>;
  private readonly changed = new Set<string>();
  /** Every run asks for its job's protocols, which would be a search of all records. */
  private readonly byStart = new Map<string, MemoryRecord[]>();

  constructor(
    private readonly file: MemoryFile,
    private readonly forgotten: Forgotten,
  ) {
    super();
    this.stored = new Map(file.all().map((record) => [keyOf(record), record]));
    for (const [key, record] of this.stored) this.records.set(key, record);
  }

  override startingWith<Some extends MemoryRecord>(start: string): Some[] {
    const records = this.byStart.get(start) ?? super.startingWith(start);
    this.byStart.set(start, records);
    return [...records] as Some[];
  }

  override update<Some extends MemoryRecord>(
    key: string,
    change: (old: Some | undefined) => Some | undefined,
  ): Some | undefined {
    const { ms, novelty } = this.playing;
    // A transcript does not show every change, so it cannot show that a pass needed none.
    if (novelty === "counted" || key.startsWith("flake:")) return undefined;
    const stored = this.stored.get(key);
    if (ms <= Math.max(lastHeard(stored), this.forgotten.all, this.forgotten.keys[key] ?? 0)) return undefined;
    const record = super.update<Some>(key, (old) => {
      const next = change(old);
      // A change that leaves no time behind, such as a miss, may be in the record already.
      return novelty === "doubtful" && stored && lastHeard(next) <= lastHeard(stored) ? undefined : next;
    });
    if (!record) return undefined;
    this.changed.add(key);
    for (const start of this.byStart.keys()) if (key.startsWith(start)) this.byStart.delete(start);
    return record;
  }

  /** Returns the records that were written. One that a live run has changed meanwhile stays as that left it. */
  save(): MemoryRecord[] {
    let saved: MemoryRecord[] = [];
    if (this.changed.size === 0) return saved;
    this.file.rewrite(({ records }) => {
      const isUntouched = (key: string): boolean =>
        JSON.stringify(records.get(key)) === JSON.stringify(this.stored.get(key));
      saved = [...this.changed].filter(isUntouched).flatMap((key) => this.records.get(key) ?? []);
      for (const record of saved) records.set(keyOf(record), record);
    });
    return saved;
  }
}
