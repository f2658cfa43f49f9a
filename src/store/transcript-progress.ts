import { parseObject, readIfPresent, replaceFile } from "../support/files.ts";
import { hash64 } from "../support/hash.ts";
import { FORMAT_VERSION, paths } from "./layout.ts";

/** How far a transcript has been learned. */
export interface Progress {
  /** Its stamp then. Empty if it must be read again. */
  stamp: string;
  /** The time of its last action, or 0 if it gave no commands. */
  ms: number;
  /** The version of the readers. */
  version: number;
  /** The folders whose commands were left out, because they were gone. */
  gone: string[];
}

/** What `learn` has read. Transcripts are known only by a hash of their name. */
export class TranscriptProgress {
  private readonly read = new Map<string, Progress>();
  /** The time of the latest action that had been read when this was opened. */
  readonly latest: number = 0;

  constructor(private readonly home: string) {
    const { read } = parseObject(readIfPresent(paths.transcripts(home))?.toString()) ?? {};
    for (const [hash, entry] of Object.entries(read ?? {})) {
      const [stamp, time, version = 1, ...gone] = [entry].flat();
      const ms = Number(time) || 0;
      this.read.set(hash, { stamp: String(stamp), ms, version: Number(version), gone: gone.map(String) });
      this.latest = Math.max(this.latest, ms);
    }
  }

  get(key: string): Progress | undefined {
    return this.read.get(hash64(key));
  }

  set(key: string, progress: Progress): void {
    this.read.set(hash64(key), progress);
  }

  save(): void {
    const entries = [...this.read].map(([hash, { stamp, ms, version, gone }]) => [hash, [stamp, ms, version, ...gone]]);
    replaceFile(paths.transcripts(this.home), JSON.stringify({ v: FORMAT_VERSION, read: Object.fromEntries(entries) }));
  }
}
