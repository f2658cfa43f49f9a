import { keepFailedRuns, type OpenFailure } from "../../learning/episodes/open-failure.ts";
import type { Entry } from "../../learning/journal.ts";
import type { Journal, Memory, OpenFailures } from "../../learning/ports.ts";
import type { MemoryRecord, Scar } from "../../learning/records.ts";
import { DEFAULTS } from "../../settings/settings.ts";

const OPEN_MS = DEFAULTS.openHours * 3_600_000;

export class MemoryRecords implements Memory {
  protected readonly records = new Map<string, MemoryRecord>();

  get<Some extends MemoryRecord>(key: string): Some | undefined {
    return this.records.get(key) as Some | undefined;
  }

  startingWith<Some extends MemoryRecord>(start: string): Some[] {
    return [...this.records].filter(([key]) => key.startsWith(start)).map(([, record]) => record as Some);
  }

  family(family: string): Scar[] {
    const scars = [...this.records.values()].filter((record) => record.kind === "scar");
    return scars.filter((scar) => scar.family === family).sort((a, b) => b.ms - a.ms);
  }

  update<Some extends MemoryRecord>(
    key: string,
    change: (old: Some | undefined) => Some | undefined,
  ): Some | undefined {
    const old = this.get<Some>(key);
    const record = change(old);
    if (!record || record === old) return undefined;
    this.records.set(key, record);
    return record;
  }
}

/** Open failures that expire by the history's time. */
export class MemoryFailures implements OpenFailures {
  now = 0;
  private readonly failures = new Map<string, OpenFailure>();

  any(): boolean {
    return [...this.failures.values()].some(({ shape, place }) => this.get(shape, place));
  }

  get(shape: string, place: string | null): OpenFailure | undefined {
    const failure = this.failures.get(`${shape}@${place}`);
    return failure && keepFailedRuns(failure, ({ attempt }) => this.now - attempt.ms < OPEN_MS);
  }

  put(failure: OpenFailure): void {
    this.failures.set(`${failure.shape}@${failure.place}`, failure);
  }

  close(shape: string, place: string | null): void {
    this.failures.delete(`${shape}@${place}`);
  }
}

/** One worktree's runs, as far back as an open failure can reach. */
export class MemoryJournal implements Journal {
  private readonly entries: Entry[] = [];
  private fresh: Entry[] = [];

  append(entry: Entry): void {
    this.entries.push(entry);
    this.fresh.push(entry);
    while ((this.entries[0]?.ms ?? entry.ms) < entry.ms - OPEN_MS) this.entries.shift();
  }

  since(_tree: string, ms: number): Entry[] {
    return this.entries.slice(this.entries.findLastIndex((entry) => entry.ms < ms) + 1);
  }

  /** What was appended since the last call. */
  news(): Entry[] {
    const { fresh } = this;
    this.fresh = [];
    return fresh;
  }
}
