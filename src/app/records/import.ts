import { mainJob } from "../../command/parse.ts";
import { scriptJobs } from "../../command/script.ts";
import { invocationOf } from "../../learning/attempt.ts";
import type { Change } from "../../learning/change.ts";
import { keyOf, type Protocol } from "../../learning/records.ts";
import type { FlatScar } from "../../learning/scar.ts";
import { believed } from "../../store/clock.ts";
import { BadRecord } from "../../store/sharing/fields.ts";
import { type Destination, recordIn } from "../../store/sharing/incoming.ts";
import type { DiskContext } from "../disk-context.ts";

export interface Imported {
  added: number;
  /** Records for which the memory had the same fix, or a later one. */
  known: number;
  /** Records that found no room under the cap. */
  evicted: number;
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

/** Adds the records of an export. Of two fixes for one error, the later stays. */
export function importRecords(context: DiskContext, text: string): Imported {
  const { workspace, patterns, memory } = context;
  const destination: Destination = {
    repo: workspace.repo,
    patterns,
    origin: "imported",
    mask: context.mask(),
    understand: (record) => understood(record, context),
  };
  const problems: Imported["problems"] = [];
  const incoming = text.split(/\r\n?|\n/).flatMap((line, index) => {
    const record = line.trim() === "" ? undefined : recordIn(line, destination);
    if (record instanceof BadRecord) problems.push({ line: index + 1, why: record.message });
    return !record || record instanceof BadRecord ? [] : [record];
  });
  if (incoming.length === 0) return { added: 0, known: 0, evicted: 0, problems };

  const taken = new Set<string>();
  memory.rewrite(({ records }) => {
    taken.clear();
    for (const record of incoming) {
      const old = records.get(keyOf(record));
      if (old && believed(old.ms) >= record.ms) continue;
      const note = record.kind === "scar" && old?.kind === "scar" ? { note: record.note ?? old.note } : {};
      records.set(keyOf(record), { ...record, ...note, id: old?.id ?? record.id });
      taken.add(keyOf(record));
    }
  });
  const added = memory.all().filter((record) => taken.has(keyOf(record))).length;
  return { added, known: incoming.length - taken.size, evicted: taken.size - added, problems };
}
