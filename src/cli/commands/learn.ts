import { guideHere } from "../../app/guide/known.ts";
import { storeOrRefusal } from "../../app/site.ts";
import { learnedJson, learnedView } from "../../reports/learned.ts";
import { findTranscripts } from "../../sources/transcripts/find.ts";
import { learnFrom } from "../../sources/transcripts/learn.ts";
import { reasonOf } from "../../support/refusal.ts";
import { guideText } from "../../views/guide.ts";
import type { Call } from "../command.ts";
import { explain, here } from "../here.ts";
import { isTerminal, paint, printJson, printRecords, warn, write } from "../output.ts";

const REDRAW_MS = 100;
const CLEAR_LINE = "\r\x1b[K";

/** What was learned is stored by now, so a working directory that is gone costs only the guide. */
function guideToShow(): Promise<string> {
  return here()
    .then(({ context }) => guideText(guideHere(context)))
    .catch((fault) => {
      explain(fault);
      return "";
    });
}

export default async function learn({ operands, flags }: Call): Promise<number> {
  const store = storeOrRefusal();
  const draws = isTerminal(2);
  let drawn = performance.now();
  const faulty = new Set<string>();
  function onFault(what: string, fault: unknown): void {
    faulty.add(what);
    if (draws) write(2, CLEAR_LINE);
    warn(`${what} was not read to its end: ${reasonOf(fault)}`);
  }
  function onProgress(done: number, total: number): void {
    if (!draws || performance.now() - drawn < REDRAW_MS) return;
    drawn = performance.now();
    write(2, `${CLEAR_LINE}Reading session ${done} of ${total}…`);
  }
  const learned = await learnFrom(findTranscripts(operands, onFault), store, { onProgress, onFault });
  if (draws) write(2, CLEAR_LINE);
  if (flags.json) printJson(learnedJson(learned, faulty.size));
  else printRecords(learnedView(learned, faulty.size, await guideToShow(), paint));
  return 0;
}
