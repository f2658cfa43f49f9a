import type { DiskContext } from "../../app/disk-context.ts";
import { checkShared } from "../../app/sharing/check.ts";
import { ignoredAmong } from "../../app/sharing/git.ts";
import { type Offer, offerOf } from "../../app/sharing/offer.ts";
import type { Revision } from "../../app/sharing/revise.ts";
import { chosenOffer, previewOf, recordToShare, share, worthSharing } from "../../app/sharing/share.ts";
import type { Scar } from "../../learning/records.ts";
import { SHARED_FILE } from "../../store/layout.ts";
import { callerText } from "../../support/agent-text.ts";
import { NAME } from "../../support/name.ts";
import { printable } from "../../support/printable.ts";
import { Misuse } from "../../support/refusal.ts";
import { counted } from "../../views/phrases.ts";
import { itemOf, offerPhrase, titleOf } from "../../views/sharing.ts";
import type { Call } from "../command.ts";
import { here } from "../here.ts";
import { columns, isTerminal, print, printRecords, warn, write } from "../output.ts";

const USAGE = `usage: ${NAME} share [--dry-run] ID... | --all | --check`;

function section(heading: string, items: string[]): string[] {
  return items.length > 0 ? [heading, ...items] : [];
}

function reportOf(revisions: Revision[], withdrawn: Scar[], verb: string): string {
  const { written = [], same = [], withdrawn: emptied = [] } = Object.groupBy(revisions, ({ outcome }) => outcome);
  const local = revisions.flatMap(({ record, onlyHere }) => (onlyHere ? itemOf(record, printable(onlyHere, 200)) : []));
  const lines = [
    ...section(
      `${verb} ${counted(written.length, "record")} in ${SHARED_FILE}:`,
      written.map((each) => itemOf(each.record, offerPhrase(each))),
    ),
    ...section(
      "Withdrawn, as only a note was shared, which is gone:",
      emptied.map(({ record }) => itemOf(record, "")),
    ),
    ...(same.length > 0 ? [`${counted(same.length, "record is", "records are")} shared already.`] : []),
    ...section(`Left out, as ${local.length === 1 ? "the fix works" : "these fixes work"} only here:`, local),
    ...section(
      `Left out, as someone withdrew it; \`${NAME} share ID\` shares it again:`,
      withdrawn.map((scar) => itemOf(scar, "")),
    ),
  ];
  return lines.join("\n") || "Nothing to share: no scar here has advice yet.";
}

function printLines(revisions: Revision[]): void {
  for (const { line } of revisions) printRecords(line ?? "");
}

/** Lets the user choose among the offers that would change the file, and shows the lines before they are written. */
async function picked(offers: Offer[], context: DiskContext): Promise<Offer[] | undefined> {
  const preview = previewOf(offers, context);
  const news = preview.filter(({ outcome }) => outcome === "written" || outcome === "withdrawn");
  if (news.length === 0) return offers;
  const { agrees, pick } = await import("../picker.ts");
  const choices = news.map((each) => ({
    value: each,
    label: titleOf(each.record, Math.max(20, columns() - 12)),
    hint: offerPhrase(each),
  }));
  const chosen = await pick("Share which?", choices);
  printLines(chosen);
  if (
    chosen.length === 0 ||
    !(await agrees(`Write ${chosen.length === 1 ? "this line" : "these lines"} to ${SHARED_FILE}?`))
  )
    return undefined;
  return [...chosen, ...preview.filter(({ outcome }) => outcome === "none")];
}

function check(context: DiskContext): number {
  const { records, problems, stale } = checkShared(context);
  for (const problem of problems) warn(problem);
  const isGone = (need: string): string => `${printable(need.replace(/(.*)#(.*)/, "`$2` in $1"), 200)} is gone`;
  const items = stale.map(({ record, gone }) => itemOf(record, gone.map(isGone).join("; ")));
  printRecords(section(`Stale; \`${NAME} unshare ID\` withdraws one:`, items).join("\n"));
  if (stale.length + problems.length > 0) return 1;
  print(`Checked ${counted(records, "shared record")}; none is stale.`);
  return 0;
}

export default async function shareRecords({ operands: ids, flags }: Call): Promise<number> {
  const isDry = !!flags["dry-run"];
  const ways = [ids.length > 0, flags.all, flags.check].filter(Boolean).length;
  const picks = ways === 0 && !isDry;
  if (ways > 1 || (flags.check && isDry) || (picks && !(isTerminal(0) && isTerminal(1))))
    throw new Misuse(`give IDs, --all or --check; ${USAGE}`);
  const { context, session } = await here();
  if (flags.check) return check(context);

  const { scars, withdrawn } = ids.length > 0 ? { scars: [], withdrawn: [] } : worthSharing(context);
  const named = new Map(ids.map((id) => recordToShare(context, id, session)).map((record) => [record.id, record]));
  const all = [
    ...scars.map((scar) => offerOf(scar, context)),
    ...named.values().map((each) => chosenOffer(each, context)),
  ];
  const offers = picks ? await picked(all, context) : all;
  if (!offers) {
    print("Nothing was shared.");
    return 0;
  }
  const revisions = isDry ? previewOf(offers, context) : share(offers, context);
  const report = reportOf(revisions, withdrawn, isDry ? "Would share" : "Shared");
  if (isDry) {
    printLines(revisions);
    write(2, `${callerText(report)}\n`);
  } else printRecords(report);
  if (!isDry && revisions.some(({ outcome }) => outcome === "written" || outcome === "withdrawn")) {
    const isIgnored = ignoredAmong(context, [SHARED_FILE]).length > 0;
    if (isIgnored) warn(`git ignores ${SHARED_FILE}, so nobody will get it; take it out of .gitignore`);
    else print("Read it over, then commit the .borg folder.");
  }
  return ids.length > 0 && revisions.some(({ outcome }) => outcome === "none") ? 1 : 0;
}
