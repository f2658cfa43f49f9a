import { secretMask } from "../../secrets/mask.ts";
import type { Progress, TranscriptProgress } from "../../store/transcript-progress.ts";
import type { Found } from "./find.ts";
import type { Novelty } from "./past-memory.ts";
import { type Opening, TRANSCRIPTS_VERSION } from "./transcript.ts";

/** One transcript during one run of `learn`: what was read of it before, and what is being read now. */
export class Bookmark {
  opening: Opening = { start: 0 };
  /** The time of the latest action. */
  reached = 0;
  hasCommands = false;
  failed = false;
  /** The folders whose commands are left out. */
  readonly gone = new Set<string>();
  private readonly before: Progress | undefined;

  constructor(
    readonly transcript: Found,
    private readonly progress: TranscriptProgress,
  ) {
    this.before = progress.get(transcript.key);
  }

  /** Whether the file, or what can be understood of it, has changed since it was read. */
  hasChanged(): boolean {
    return this.before?.stamp !== this.transcript.stamp || this.before.version !== TRANSCRIPTS_VERSION;
  }

  goneBefore(): string[] {
    return this.before?.gone ?? [];
  }

  noveltyOf(ms: number, folder: string): Novelty {
    const { before } = this;
    // Agents move, copy and fork their files, so an unknown file may hold runs that are known.
    if (!before?.ms || before.version !== TRANSCRIPTS_VERSION) return ms > this.progress.latest ? "new" : "doubtful";
    return ms > before.ms ? "new" : before.gone.includes(folder) ? "doubtful" : "counted";
  }

  /** One that gave no commands, or could not be read to its end, is read again next time. */
  mark(): void {
    const { transcript, before, hasCommands, failed, reached } = this;
    const kept = before?.version === TRANSCRIPTS_VERSION ? before.ms : 0;
    const gone = [...new Set([...this.gone, ...(failed ? this.goneBefore() : [])])];
    this.progress.set(transcript.key, {
      stamp: hasCommands && !failed ? transcript.stamp : "",
      ms: Math.max(hasCommands ? reached : 0, kept),
      version: TRANSCRIPTS_VERSION,
      gone: gone.map((folder) => secretMask(process.env, folder)(folder)),
    });
  }
}
