import { lstatSync } from "node:fs";
import { basename, dirname } from "node:path";
import { fixOf, hasAdvice } from "../../learning/advice/advice.ts";
import { isDegraded } from "../../learning/advice/trust.ts";
import { partsOfKind } from "../../learning/fix/part.ts";
import { isListed, keyOf, type Listed, type MemoryRecord, type Scar } from "../../learning/records.ts";
import { maskAll, recordMask } from "../../secrets/mask.ts";
import { withLock } from "../../store/lock.ts";
import { BadRecord } from "../../store/sharing/fields.ts";
import { anonymous } from "../../store/sharing/outgoing.ts";
import { makeFolder, readIfPresent, replaceFile } from "../../support/files.ts";
import { NAME } from "../../support/name.ts";
import { printableJson } from "../../support/printable.ts";
import { Refusal } from "../../support/refusal.ts";
import { holdsFiltered } from "../../workspace/apply.ts";
import type { DiskContext } from "../disk-context.ts";

const UNION = "scars.jsonl merge=union";
const PUBLIC = { mode: 0o644 };

/** A folder taken off the PATH is known only by a hash under this store's key. */
function hasConclusion(record: Listed): boolean {
  return record.kind === "protocol" || !!record.note || !!fixOf(record)?.parts.some(({ kind }) => kind !== "path");
}

/** What `share --all` takes: this store's scars that have advice or a note, and are not degraded. */
export function worthSharing({ memory }: DiskContext): Scar[] {
  const scars = memory.all().filter((record) => record.kind === "scar");
  return scars.filter(
    (scar) => scar.origin !== "shared" && !isDegraded(scar) && (hasAdvice(scar) || scar.note) && hasConclusion(scar),
  );
}

function shareable(record: MemoryRecord, { workspace }: DiskContext): Listed {
  if (!isListed(record)) throw new Refusal(`${record.id} is a ${record.kind}; only scars and protocols can be shared`);
  if (!hasConclusion(record))
    throw new Refusal(
      `${record.id} has no advice that another store could use; \`${NAME} edit ${record.id}\` says what mattered`,
    );
  if (record.repo !== workspace.repo) throw new Refusal(`${record.id} belongs to another repository; share it there`);
  return record;
}

/** Two branches that each share a scar then merge without a conflict. */
function mergeByUnion(folder: string): void {
  const path = `${folder}/.gitattributes`;
  const text = readIfPresent(path)?.toString() ?? "";
  if (!text.includes(UNION)) replaceFile(path, `${text}${/(?:^|\n)$/.test(text) ? "" : "\n"}${UNION}\n`, PUBLIC);
}

/** Writes records to the repository's shared file, in place of its earlier lines for them. Returns how many. */
export function shareRecords(context: DiskContext, chosen: MemoryRecord[]): number {
  const { shared, workspace, home, reader, store } = context;
  const folder = dirname(shared.path);
  // A link in a stranger's repository could lead anywhere.
  for (const path of [folder, shared.path, `${folder}/.gitattributes`]) {
    if (lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) throw new Refusal(`${path} is a symbolic link`);
  }
  const names = [process.env.USER, process.env.LOGNAME, basename(home)].flatMap((name) => name ?? []);
  const person = { root: workspace.root, home, names };
  const lines = new Map(
    chosen.map((record) => {
      const [mask, own] = [context.mask(), recordMask(record)];
      const fields = maskAll(anonymous(shareable(record, context), reader, person), (text) => mask(own(text)));
      // The filter may be newer than the patch.
      const edits = record.kind === "scar" ? partsOfKind(fixOf(record)?.parts ?? [], "edit") : [];
      const isFiltered = holdsFiltered(
        workspace.root,
        edits.map(({ path }) => path),
      );
      const withheld = (_: string, value: { patch?: string }): unknown =>
        isFiltered && value?.patch ? { ...value, patch: "", gap: "withheld" } : value;
      return [keyOf(record), printableJson(JSON.parse(JSON.stringify(fields, withheld)))];
    }),
  );
  makeFolder(folder, 0o777);
  withLock(store, `shared-${workspace.tree}`, (confirm) => {
    const fresh = new Set(lines.values());
    const kept = shared.lines().filter((line) => {
      const record = shared.parse(line);
      return line.trim() !== "" && (record instanceof BadRecord || !lines.has(keyOf(record)) || fresh.has(line));
    });
    replaceFile(shared.path, `${[...new Set([...kept, ...fresh])].join("\n")}\n`, { ...PUBLIC, confirm });
  });
  mergeByUnion(folder);
  return lines.size;
}
