import { withAdvice } from "../../learning/advice/advice.ts";
import { NEW_STANDING } from "../../learning/advice/trust.ts";
import type { Entry } from "../../learning/journal.ts";
import { idFor, keyOf, keys, type MemoryRecord, NOTE_LIMIT, type Scar } from "../../learning/records.ts";
import { rereadCause } from "../../reading/read.ts";
import { NAME } from "../../support/name.ts";
import { printable } from "../../support/printable.ts";
import { Misuse, Refusal } from "../../support/refusal.ts";
import type { DiskContext } from "../disk-context.ts";
import { changeRecord, findRecord, lastEntry } from "./lookup.ts";
import { recordsHere } from "./search.ts";

/** The scar of a failure: the one that it recalled, the one that its error has, or a new one with no fix. */
function scarOf(entry: Entry | undefined, session: string, context: DiskContext): Scar {
  if (!entry) throw new Refusal(`nothing has failed here yet; run the command with \`${NAME} run\` first`);
  if (!entry.error_line) throw new Refusal("the last failure printed no error by which to know it again");
  const { patterns, workspace } = context;
  const { fp, line, evidence } = rereadCause(entry.evidence ?? [], entry.error_line, { patterns });
  const scars = recordsHere(context).filter((record) => record.kind === "scar");
  const known = scars.find(({ id }) => id === entry.hint) ?? scars.find((scar) => scar.fp === fp);
  return (
    known ??
    withAdvice({
      kind: "scar",
      id: idFor(workspace.repo, keys.scar(fp)),
      repo: workspace.repo,
      origin: "own",
      shape: entry.shape,
      failed_cmd: entry.cmd,
      fp,
      error_line: line,
      class: entry.class ?? "failed",
      evidence,
      ...NEW_STANDING,
      local: false,
      episodes: [],
      track: {},
      note: null,
      earlier: [],
      ms: Date.now(),
      session,
      tree: workspace.tree,
    })
  );
}

/** Gives a scar a note, or with an empty text takes it away. `last` is the last failure here. */
export function addNote(context: DiskContext, id: string, text: string, session: string): Scar {
  if (text.length > NOTE_LIMIT)
    throw new Misuse(`a note may have ${NOTE_LIMIT} characters; this one has ${text.length}`);
  const note = printable(context.mask(text)(text), NOTE_LIMIT) || null;
  const failure = (): Entry | undefined => lastEntry(context, session, ({ outcome }) => outcome === "fail");
  const record: MemoryRecord = id === "last" ? scarOf(failure(), session, context) : findRecord(context, id, session);
  if (record.kind !== "scar") throw new Refusal(`${record.id} is a ${record.kind}, and only a scar takes a note`);
  if (!note && record.note && !context.memoryOf(record.repo).get<Scar>(keyOf(record))?.note)
    throw new Refusal(
      `the note on ${record.id} is a shared one; \`${NAME} unshare ${record.id}\` withdraws the whole scar`,
    );
  // A note that was shared is remembered until the next `share` takes it back.
  if (note || record.episodes.length > 0 || record.published)
    return changeRecord<Scar>(context, record, (old) => {
      return { ...old, note, own_note: true, tree: old.tree || context.workspace.tree };
    });
  context.memoryOf(record.repo).rewrite(({ records }) => records.delete(keyOf(record)));
  return { ...record, note };
}
