import { lstatSync, mkdirSync } from "node:fs";
import { basename, dirname } from "node:path";
import { isListed, keyOf, type Listed, type MemoryRecord } from "../../learning/records.ts";
import { maskAll } from "../../secrets/mask.ts";
import { BadRecord } from "../../sharing/fields.ts";
import { anonymous } from "../../sharing/outgoing.ts";
import { readIfPresent, replaceFile } from "../../store/files.ts";
import { withLock } from "../../store/lock.ts";
import { printableJson } from "../../text/printable.ts";
import { Refusal } from "../../text/refusal.ts";
import type { DiskContext } from "../context.ts";

const UNION = "scars.jsonl merge=union";
const PUBLIC = { mode: 0o644 };

function shareable(record: MemoryRecord, { workspace }: DiskContext): Listed {
  if (!isListed(record)) throw new Refusal(`${record.id} is a ${record.kind}; only scars and protocols can be shared`);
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
      const fields = maskAll(anonymous(shareable(record, context), reader, person), context.mask());
      return [keyOf(record), printableJson(fields)];
    }),
  );
  mkdirSync(folder, { recursive: true });
  withLock(store, `shared-${workspace.tree}`, () => {
    const fresh = [...lines.values()];
    const kept = shared.lines().filter((line) => {
      const record = shared.parse(line);
      return line.trim() !== "" && (record instanceof BadRecord || !lines.has(keyOf(record)) || fresh.includes(line));
    });
    replaceFile(shared.path, `${[...new Set([...kept, ...fresh])].join("\n")}\n`, PUBLIC);
  });
  mergeByUnion(folder);
  return lines.size;
}
