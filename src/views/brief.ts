import { fromRoot } from "../command/relative.ts";
import { fixOf, hasAdvice } from "../learning/advice/advice.ts";
import { isDegraded, mostUsefulFirst } from "../learning/advice/trust.ts";
import { NO_FIX, summaryOf } from "../learning/fix/fix.ts";
import { likeliestTips, withSetupInOrder } from "../learning/recall/guide/guide.ts";
import type { Surroundings } from "../learning/recall/guide/ranking.ts";
import type { Tip } from "../learning/recall/guide/tip.ts";
import type { Listed } from "../learning/records.ts";
import { agentText } from "../support/agent-text.ts";
import { cut, printable } from "../support/printable.ts";
import { lists } from "../support/word-list.ts";
import { type Room, tipPhrase } from "./tip.ts";
import { advicePhrase, label, quotedCommand, quotedError, withNote } from "./wording.ts";

const MOST_LEADS = 4;
const MOST_TIPS = 30;
const LEAD_LIMIT = 200;
const BRIEF_LIMIT = 600;
const SHORTEST_ERROR = 50;
/** In an opening brief, room goes to advice. */
const ROOM: Room = { error: 40, terse: true };
const LEAST_ROOM: Room = { error: 28, terse: true, bare: true };
const OPENING = "Known here:";
/** For the program's mark in front of a brief. */
const MARGIN = 20;
const HEADING = "Hints from earlier runs; they count for less than the error at hand:";

/** Words that any task or any error may hold. */
const COMMON =
  "the and for with from that this into not are was were has have had can cannot could should would will but all any " +
  "you your our its out off get set add use new old why how what when where which who make sure please then than " +
  "there here some more also just now run fix fail failure error exception src found find such file line no named";

export interface Brief {
  /** Empty when there is no lead. */
  text: string;
  leads: { id: string; text: string }[];
}

function stem(word: string): string {
  return word.replace(/(?<=.{4})(?:ing|ed)$|(?<=.{2}[^s])s$/, "").replace(/(?<=.{4})e$/, "");
}

function stemsIn(text: string): Set<string> {
  const parts = `${text} ${text.replace(/([a-z])([A-Z])/g, "$1 $2")}`.toLowerCase().split(/[^\p{L}\p{N}]+/u);
  const telling = parts.filter((word) => word.length > 2 && !lists(COMMON, word) && !lists(COMMON, stem(word)));
  return new Set(telling.map(stem));
}

/** All that a record says in words. */
export function wordsOf(record: Listed): string {
  if (record.kind === "protocol") return [record.shape, record.failed_cmd, record.cmd].join("\n");
  const fix = fixOf(record);
  const { fix_cmd, fix_edits, fix_steps } = fix ? summaryOf(fix) : NO_FIX;
  return [record.shape, record.failed_cmd, record.error_line, fix_cmd, record.note, ...fix_edits, ...fix_steps].join(
    "\n",
  );
}

function leadText(record: Listed, root: string): string {
  const start = `- ${label(record)} ${record.id}: `;
  if (record.kind === "protocol") return cut(`${start}${quotedCommand(record.cmd, 150)} works here.`, LEAD_LIMIT);
  const told = withNote(advicePhrase(record), record.note);
  const room = Math.max(SHORTEST_ERROR, LEAD_LIMIT - start.length - told.length - 4);
  return printable(
    `${start}${quotedError(fromRoot(record.error_line, root), Math.min(room, 100))}; ${told}`,
    LEAD_LIMIT,
  );
}

function ranked(records: Listed[], task: string): Listed[] {
  const usable = records
    .filter(
      (record) => !isDegraded(record) && (record.kind === "scar" ? record.note || hasAdvice(record) : record.proven),
    )
    .sort((a, b) => Number(b.kind === "protocol") - Number(a.kind === "protocol") || mostUsefulFirst(a, b));
  const asked = stemsIn(task);
  return usable
    .map((record) => ({ record, shared: stemsIn(wordsOf(record)).intersection(asked).size }))
    .filter(({ shared }) => shared > 0)
    .sort((a, b) => b.shared - a.shared)
    .map(({ record }) => record);
}

/** As many leads as fit under a heading, in their order. */
function fitting<Lead extends { text: string }>(heading: string, all: Lead[]): Lead[] {
  const leads: Lead[] = [];
  // Every line ends in a newline.
  let room = BRIEF_LIMIT - MARGIN - heading.length - 1;
  for (const lead of all) {
    if (lead.text.length >= room || leads.some(({ text }) => text === lead.text)) continue;
    leads.push(lead);
    room -= lead.text.length + 1;
  }
  return leads;
}

function under(heading: string, leads: Brief["leads"]): Brief {
  return { text: leads.length > 0 ? [heading, ...leads.map(({ text }) => text)].join("\n") : "", leads };
}

/** A few leads for a task. */
export function taskBrief(records: Listed[], task: string, root: string): Brief {
  const matching = ranked(records, task).slice(0, MOST_LEADS);
  const leads = matching.map((record) => ({ id: record.id, text: leadText(record, root) }));
  return under(HEADING, fitting(HEADING, leads));
}

/** The cures of the errors that are likeliest to come back: as many as fit, and then their errors, as far as those do. */
export function openingBrief(tips: Tip[], around: Surroundings): Brief {
  // Escaping a stranger's tags takes room too.
  const lineOf = (tip: Tip, room: Room): string =>
    agentText(`- ${tip.untried ? "(shared) " : ""}${tipPhrase(tip, room)}`);
  const lines = likeliestTips(tips, around, MOST_TIPS).map((tip) => ({ tip, text: lineOf(tip, LEAST_ROOM) }));
  const chosen = fitting(OPENING, lines);
  for (const line of chosen) {
    const text = lineOf(line.tip, ROOM);
    const longer = chosen.map((other) => (other === line ? { text } : other));
    if (fitting(OPENING, longer).length === chosen.length) line.text = text;
  }
  const texts = new Map(chosen.map(({ tip, text }) => [tip, text]));
  const ordered = withSetupInOrder([...texts.keys()], tips);
  return under(
    OPENING,
    ordered.map((tip) => ({ id: tip.id, text: texts.get(tip) ?? "" })),
  );
}
