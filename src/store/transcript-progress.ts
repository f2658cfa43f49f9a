import { parseObject, readIfPresent, replaceFile } from "../support/files.ts";
import { hash64 } from "../support/hash.ts";
import { FORMAT_VERSION, paths } from "./layout.ts";

/** How far a transcript has been learned: its stamp then, and the time of its last action. */
type Progress = [stamp: string, ms: number];

/** What `learn` has read. Transcripts are known only by a hash of their name. */
export class TranscriptProgress {
  private readonly read: Record<string, Progress>;

  constructor(private readonly home: string) {
    this.read = {
      ...(parseObject(readIfPresent(paths.transcripts(home))?.toString())?.read as
        | Record<string, Progress>
        | undefined),
    };
  }

  get(key: string): Progress | undefined {
    return this.read[hash64(key)];
  }

  set(key: string, progress: Progress): void {
    this.read[hash64(key)] = progress;
  }

  save(): void {
    replaceFile(paths.transcripts(this.home), JSON.stringify({ v: FORMAT_VERSION, read: this.read }));
  }
}
