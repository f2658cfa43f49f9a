import { existsSync } from "node:fs";
import { fixOf } from "../../learning/advice/advice.ts";
import { isListed, type Listed } from "../../learning/records.ts";
import { Aliases } from "../../store/aliases.ts";
import { isOwn } from "../../store/contents.ts";
import { paths } from "../../store/layout.ts";
import { knownRepos } from "../../store/other-memories.ts";
import type { RecordScan, Scanned } from "../../store/record-scan.ts";
import { lineText } from "../../store/sharing/line.ts";
import { exported } from "../../store/sharing/outgoing.ts";
import { messageOf } from "../../support/refusal.ts";
import { findWorktree } from "../../workspace/worktree.ts";
import { type DiskContext, diskContext } from "../disk-context.ts";

/** A copy of a shared record stays behind: its file travels with the repository. */
function recordsOf(scanned: IteratorObject<Scanned>): Scanned["reread"][] {
  const listed = scanned.filter(({ record }) => isListed(record) && (record.origin !== "shared" || isOwn(record)));
  return Array.from(listed, ({ reread }) => reread).reverse();
}

function* linesOf(records: Scanned["reread"][], repo: string, reader: string): Generator<string> {
  for (const reread of records) {
    const record = { ...(reread() as Listed), repo };
    yield lineText(exported(record, record.kind === "scar" ? fixOf(record) : undefined, reader));
  }
}

/** This repository's records as lines. */
export function exportHere({ memory, workspace, reader }: DiskContext, scan: RecordScan): Generator<string> {
  return linesOf(recordsOf(memory.scan(scan)), workspace.repo, reader);
}

/** Every repository's, each after a line that says how to know a clone of it. */
export function* exportAll({ store, settings, explain }: DiskContext, scan: RecordScan): Generator<string> {
  const onFault = (fault: unknown): void => explain(messageOf(fault));
  const known = new Aliases(store, onFault);
  // A checkout that borg last saw before its first commit is known only by its folder, until it is looked at again.
  for (const root of known.unborn().filter((folder) => existsSync(`${folder}/.git`)))
    diskContext({ store, settings, explain: onFault, worktree: findWorktree(root, store, existsSync) });
  const aliases = known.byRepo();
  for (const repo of knownRepos(store).sort()) {
    const records = recordsOf(scan.of(paths.memory(store, repo)));
    if (records.length > 0) yield lineText({ kind: "repository", repo, aliases: aliases.get(repo) ?? [] });
    // Its settings, and so its fingerprinter, are not known here.
    yield* linesOf(records, repo, "");
  }
}
