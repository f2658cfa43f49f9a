import { statSync } from "node:fs";
import { tipOfCarried } from "../../learning/recall/guide/carried.ts";
import { type Others, tipsOfShared, withRecords } from "../../learning/recall/guide/collect.ts";
import { type Guide, guideOf } from "../../learning/recall/guide/guide.ts";
import type { Surroundings } from "../../learning/recall/guide/ranking.ts";
import type { Tip } from "../../learning/recall/guide/tip.ts";
import { keyOf, type MemoryRecord } from "../../learning/records.ts";
import { nodeFiles } from "../../process/node-files.ts";
import { normalise } from "../../reading/fingerprint/normalise.ts";
import { Digest } from "../../store/guide/digest.ts";
import { factsElsewhere } from "../../store/guide/facts.ts";
import { RecordScan } from "../../store/record-scan.ts";
import { hash64 } from "../../support/hash.ts";
import { type Brief, openingBrief, taskBrief } from "../../views/brief.ts";
import type { DiskContext } from "../disk-context.ts";
import { search } from "../records/search.ts";

/** An agent waits for its brief, and each shared line costs a reading. */
const SHARED_LINES = 500;
/** Fewer records are read as quickly as their digest. */
const DIGEST_FROM = 20;
const SMALL_FILE = 512 * 1024;

/** What a clone with an empty store knows. */
export function sharedTips({ shared }: DiskContext): Tip[] {
  return tipsOfShared(shared.all(SHARED_LINES));
}

function allTips({ memory, shared }: DiskContext): { tips: Tip[]; read: number } {
  using scan = new RecordScan();
  const theirs = new Map(shared.all(SHARED_LINES).map((record) => [keyOf(record), record]));
  let read = theirs.size;
  const own = memory.scan(scan).map(({ record }) => {
    read++;
    return record;
  });
  const tips = withRecords(tipsOfShared(theirs.values()), own, { sharedAs: (record) => theirs.get(keyOf(record)) });
  return { tips, read };
}

function othersIn({ memory, shared }: DiskContext): Others {
  function sharedAs(record: MemoryRecord): MemoryRecord | undefined {
    if (record.kind === "scar") return shared.scar({ fp: record.fp, normal: normalise(record.error_line) });
    return shared.protocols(record.shape).find((theirs) => keyOf(theirs) === keyOf(record));
  }
  return { sharedAs, isStored: (key) => !!memory.get(key) };
}

/** The same in every worktree that has the same shared file, unless that is too large to read for it. */
function sharedStamp({ shared }: DiskContext): string {
  const stats = statSync(shared.path, { throwIfNoEntry: false });
  const bytes = stats && stats.size <= SMALL_FILE && nodeFiles.read(shared.path, stats.size);
  return bytes ? hash64(new TextDecoder().decode(bytes)) : `${stats?.ino} ${stats?.size} ${stats?.mtimeMs}`;
}

/** What this repository's own and shared records teach. */
function tipsHere(context: DiskContext): Tip[] {
  const { store, workspace, reader, aside } = context;
  const digest = new Digest(store, workspace.repo, `${reader} ${sharedStamp(context)}`);
  const before = digest.read();
  if (before?.news.length === 0) return before.tips;
  const { tips, read } = before
    ? { tips: withRecords(before.tips, before.news, othersIn(context)), read: DIGEST_FROM }
    : allTips(context);
  if (read >= DIGEST_FROM) aside(() => digest.write(tips));
  return tips;
}

/** All that may be said here. Whoever is told of a habit watches for its end from then on. */
function knownTips(context: DiskContext): Tip[] {
  const tips = tipsHere(context);
  context.aside(() => context.habits.watchOnly(tips));
  return [...tips, ...factsElsewhere(context.store, context.workspace.repo).map(tipOfCarried)];
}

function remembered<Result>(work: (path: string) => Result): (path: string) => Result {
  const known = new Map<string, Result>();
  return (path) => known.getOrInsertComputed(path, work);
}

export function surroundingsOf({ workspace, machine }: DiskContext): Surroundings {
  return { files: { exists: remembered(workspace.exists), read: remembered(workspace.read) }, machine };
}

export function guideHere(context: DiskContext): Guide {
  return guideOf(knownTips(context), surroundingsOf(context));
}

/** A few leads for a task. With no task, the cures of the errors that are likeliest to come back. */
export function briefHere(context: DiskContext, task = ""): Brief {
  return task.trim() === ""
    ? openingBrief(knownTips(context), surroundingsOf(context))
    : taskBrief(search(context, [], false), task, context.workspace.root);
}
