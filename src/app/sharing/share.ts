import { hasAdvice } from "../../learning/advice/advice.ts";
import { counting } from "../../learning/advice/sharing.ts";
import { isDegraded, mostUsefulFirst } from "../../learning/advice/trust.ts";
import type { Entry } from "../../learning/journal.ts";
import { isListed, keyOf, keys, type Listed, type MemoryRecord, type Scar } from "../../learning/records.ts";
import { Draft } from "../../store/sharing/draft.ts";
import { NAME } from "../../support/name.ts";
import { Refusal } from "../../support/refusal.ts";
import type { DiskContext } from "../disk-context.ts";
import { findRecord, lastEntry } from "../records/lookup.ts";
import { changeSharedFile } from "./file.ts";
import { type Offer, offerOf } from "./offer.ts";
import { type Revision, revise } from "./revise.ts";

const PUBLISHED_KEPT = 20;

/** Whether someone has unshared a record. Only its ID shares it again. */
export function isWithdrawn(draft: Draft, record: Listed): boolean {
  const lines = draft.linesOf(keyOf(record));
  return lines.length > 0 && lines.every((line) => !line.record);
}

/** What `share --all` takes: the scars with advice or a note of the user's that are not degraded, the best first. */
export function worthSharing({ memory, shared }: DiskContext): { scars: Scar[]; withdrawn: Scar[] } {
  const draft = new Draft(shared);
  const isMine = (scar: Scar): boolean => scar.origin !== "shared" || scar.tree !== "";
  const all = memory
    .all()
    .filter((record) => record.kind === "scar")
    .filter((scar) => isMine(scar) && !isDegraded(scar) && (hasAdvice(scar) || scar.note || scar.published))
    .sort(mostUsefulFirst);
  const { scars = [], withdrawn = [] } = Object.groupBy(all, (scar) =>
    isWithdrawn(draft, scar) ? "withdrawn" : "scars",
  );
  return { scars, withdrawn };
}

/** The record with an ID. `last` is the last one that was recalled or learned here. */
export function recordToShare(context: DiskContext, id: string, session: string): MemoryRecord {
  const isAboutScar = ({ hint, closed = [] }: Entry): boolean => !!hint || closed.some(({ flaky }) => !flaky);
  const entry = id === "last" ? lastEntry(context, session, isAboutScar) : undefined;
  const fp = entry?.hint ? undefined : entry?.closed?.findLast(({ flaky }) => !flaky)?.fp;
  return findRecord(context, (fp && context.memory.get(keys.scar(fp))?.id) || id, session);
}

/** A record that was asked for by its ID, if it can be in this repository's shared file. */
export function listedHere(record: MemoryRecord, { workspace }: DiskContext): Listed {
  if (!isListed(record)) throw new Refusal(`${record.id} is a ${record.kind}; only scars and protocols can be shared`);
  if (record.repo !== workspace.repo) throw new Refusal(`${record.id} belongs to another repository; do that there`);
  return record;
}

/** The user's part of a record that was asked for by its ID. */
export function chosenOffer(seen: MemoryRecord, context: DiskContext): Offer {
  const record = listedHere(seen, context);
  const offer = offerOf(counting(context.memory.get<Listed>(keyOf(record)), record), context);
  if (
    record.kind === "scar" &&
    !offer.fix &&
    !offer.onlyHere &&
    !record.note &&
    !record.published &&
    record.origin !== "shared"
  )
    throw new Refusal(`${record.id} has no advice yet; \`${NAME} edit ${record.id}\` says what mattered`);
  return offer;
}

/** What `share` would do. */
export function previewOf(offers: Offer[], context: DiskContext): Revision[] {
  const draft = new Draft(context.shared);
  return offers.map((offer) => revise(draft, offer, context));
}

/** Notes which fixes and notes in the file are the user's. */
export function notePublished(revisions: Revision[], { memory }: DiskContext): void {
  const news = revisions.filter(({ published }) => published.length > 0);
  if (news.length === 0) return;
  memory.rewrite(({ records }) => {
    for (const { record, published } of news) {
      const old = records.get(keyOf(record));
      if (old?.kind !== "scar") continue;
      const all = [...new Set([...published, ...(old.published ?? [])])];
      records.set(keyOf(old), { ...old, published: all.slice(0, PUBLISHED_KEPT) });
    }
  });
}

/** Writes records to the repository's shared file. */
export function share(offers: Offer[], context: DiskContext): Revision[] {
  const revisions = changeSharedFile(context, (draft) => offers.map((offer) => revise(draft, offer, context)));
  notePublished(revisions, context);
  return revisions;
}
