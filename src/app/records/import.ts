import { mainJob } from "../../command/parse.ts";
import { scriptJobs } from "../../command/script.ts";
import { mostUsefulFirst } from "../../learning/advice/trust.ts";
import { invocationOf } from "../../learning/episodes/attempt.ts";
import type { Change } from "../../learning/fix/change.ts";
import { isListed, keyOf, type Listed, type MemoryRecord, type Protocol } from "../../learning/records.ts";
import { Aliases } from "../../store/aliases.ts";
import { isOwn } from "../../store/contents.ts";
import type { FlatScar } from "../../store/formats/format-1.ts";
import { importingMemory } from "../../store/other-memories.ts";
import { confined, recordOf } from "../../store/sharing/incoming.ts";
import { BadLine, lineIn, linesIn } from "../../store/sharing/line.ts";
import { replacedIn } from "../../store/sharing/shared-file.ts";
import type { DiskContext } from "../disk-context.ts";
import { readerOf } from "../reader.ts";

/** What became of the records. */
interface Merged {
  added: number;
  /** The memory had the same fix, or a later one. */
  known: number;
  /** They would have replaced a record of the user's own. */
  rivals: Listed[];
  /** They found no room under the cap. */
  surplus: Listed[];
}

export interface Imported extends Merged {
  /** Those of an export of every repository. */
  repositories: number;
  problems: { line: number; why: string }[];
}

/** Other programs spell shapes in their own way, and do not say how two commands differ. */
function understood<Some extends FlatScar | Protocol>(record: Some, { workspace }: DiskContext): Some {
  const command = record.kind === "scar" ? record.fix_cmd : record.cmd;
  const passed = command && !record.change ? mainJob(scriptJobs(command)) : undefined;
  if (!passed) return record;
  const failed = mainJob(scriptJobs(record.failed_cmd));
  const [from, to] = [failed, passed].map((job) => job && workspace.locate(job, workspace.root));
  const change: Change | null =
    failed?.shape === passed.shape && from && to
      ? {
          from: invocationOf({ job: failed, ...from }),
          to: invocationOf({ job: passed, ...to }),
          settings: passed.settings.filter(
            ({ name, value }) => !failed.settings.some((old) => old.name === name && old.value === value),
          ),
        }
      : null;
  if (record.kind === "scar") return { ...record, change, shape: failed?.shape ?? record.shape };
  return { ...record, change, shape: passed.shape, place: to?.place ?? null, failed_place: from?.place ?? null };
}

/** A record in the place of an older one. Undefined if the user would lose a fix of their own by it. */
function replacing(old: MemoryRecord, record: Listed): Listed | undefined {
  if (old.kind !== "scar" || record.kind !== "scar") return isOwn(old) ? undefined : { ...record, id: old.id };
  if (!isOwn(old)) return { ...record, id: old.id, note: record.note ?? old.note };
  // A scar that is only a note gains the fix.
  const gains = old.episodes.length === 0 && record.episodes.length > 0;
  return gains ? { ...record, id: old.id, note: old.note, tree: old.tree } : undefined;
}

/** New records take only the room that is free, the most useful first. */
function merge(records: Map<string, MemoryRecord>, incoming: Listed[], cap: number): Merged {
  const latest = new Map(incoming.toSorted((a, b) => a.ms - b.ms).map((record) => [keyOf(record), record]));
  const fresh = [...latest.values()].filter((record) => !records.has(keyOf(record)));
  const room = Math.max(0, cap - [...records.values()].filter(isListed).length);
  const surplus = fresh.sort(mostUsefulFirst).slice(room);
  for (const record of surplus) latest.delete(keyOf(record));
  const rivals: Listed[] = [];
  let added = 0;
  for (const [key, record] of latest) {
    const old = records.get(key);
    if (old && old.ms >= record.ms) continue;
    const taken = old ? replacing(old, record) : record;
    if (!taken) rivals.push(record);
    else {
      records.set(key, taken);
      added++;
    }
  }
  return { added, known: incoming.length - added - rivals.length - surplus.length, rivals, surplus };
}

/** Adds records to a repository's memory. */
function store(context: DiskContext, repo: string, incoming: Listed[]): Merged {
  const { workspace, patterns, settings, explain } = context;
  const options = {
    reader: readerOf(patterns),
    cap: settings.maxRecords,
    onFault: (fault: unknown) => explain(String(fault)),
  };
  const memory = repo === workspace.repo ? context.memory : importingMemory(context.store, repo, options);
  return memory.rewrite(({ records }) => merge(records, incoming, settings.maxRecords));
}

/**
 * Adds the records of an export, and evicts none. Of two strangers' fixes for one error, the later stays. A record goes
 * to its own repository if the file says how to know that, and otherwise to this one.
 */
export function importRecords(context: DiskContext, text: string): Imported {
  const { workspace, patterns } = context;
  const [texts, mask] = [linesIn(text), context.mask()];
  const lines = texts.map((each) => (each.trim() === "" ? undefined : lineIn(each, mask)));
  const replaced = replacedIn(texts);
  const aliases = new Aliases(context.store, () => {});
  const repos = new Map<string, string>();
  for (const read of lines)
    if (read && "line" in read && read.line.kind === "repository")
      repos.set(read.line.repo, aliases.adopt(read.line.repo, read.line.aliases));

  function recordIn(read: (typeof lines)[number]): Listed | BadLine | undefined {
    if (!read || read instanceof BadLine) return read;
    const { line, id } = read;
    if (line.kind === "repository" || line.kind === "withdrawn" || replaced.has(id)) return undefined;
    const repo = repos.get(line.repo) ?? workspace.repo;
    const record = recordOf(line, {
      repo,
      patterns,
      origin: "imported",
      understand: (some) => understood(some, context),
    });
    return record instanceof BadLine ? record : confined(record, repo === workspace.repo ? workspace.root : undefined);
  }
  const found = lines.map(recordIn);
  const problems = found.flatMap((each, at) => (each instanceof BadLine ? { line: at + 1, why: each.why } : []));
  const incoming = found.filter((each): each is Listed => !!each && !(each instanceof BadLine));
  const merged = [...Map.groupBy(incoming, ({ repo }) => repo)].map(([repo, own]) => store(context, repo, own));
  return {
    added: merged.reduce((sum, { added }) => sum + added, 0),
    known: merged.reduce((sum, { known }) => sum + known, 0),
    rivals: merged.flatMap(({ rivals }) => rivals),
    surplus: merged.flatMap(({ surplus }) => surplus),
    repositories: repos.size,
    problems,
  };
}
