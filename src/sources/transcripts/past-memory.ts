import { keyOf, type MemoryRecord } from "../../learning/records.ts";
import type { Forgotten } from "../../store/forgotten.ts";
import type { MemoryFile } from "../../store/memory-file.ts";
import { MemoryRecords } from "../replay/memory-store.ts";

/** A repository's records while its past is played. Nothing reaches the disk before `save`. */
export class PastMemory extends MemoryRecords {
  /** The time of the run that is being played. Undefined if that run has been counted already. */
  now: number | undefined;
  private readonly stored: Map<string, MemoryRecord>;
  private readonly changed = new Set<string>();

  constructor(
    private readonly file: MemoryFile,
    private readonly forgotten: Forgotten,
  ) {
    super();
    this.stored = new Map(file.all().map((record) => [keyOf(record), record]));
    for (const [key, record] of this.stored) this.records.set(key, record);
  }

  override update<Some extends MemoryRecord>(
    key: string,
    change: (old: Some | undefined) => Some | undefined,
  ): Some | undefined {
    const { now } = this;
    // A transcript does not show every change, so it cannot show that a pass needed none.
    if (now === undefined || key.startsWith("flake:")) return undefined;
    const newest = Math.max(this.stored.get(key)?.ms ?? 0, this.forgotten.all, this.forgotten.keys[key] ?? 0);
    const record = newest < now ? super.update(key, change) : undefined;
    if (record) this.changed.add(key);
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
