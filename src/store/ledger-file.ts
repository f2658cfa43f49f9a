import { existsSync, rmSync } from "node:fs";
import { HINT_EVENTS, type HintEvent, type Readout, readoutOf } from "../learning/ledger.ts";
import type { Ledger } from "../learning/ports.ts";
import { appendLines, isOlderThan, namesIn, parseObject, readIfPresent } from "../support/files.ts";
import { FORMAT_VERSION, paths } from "./layout.ts";
import { overwriteLines } from "./overwrite.ts";

/** A session that has been silent this long is over. */
const KEPT_MS = 90 * 24 * 3_600_000;

/** What became of hints, in one file for each session. */
export class LedgerFiles implements Ledger {
  constructor(private readonly home: string) {}

  add(session: string, deed: HintEvent, id: string): void {
    const path = paths.ledger(this.home, session);
    if (!existsSync(path)) this.sweep();
    else if (this.readout(session)[deed].includes(id)) return;
    appendLines(path, [JSON.stringify({ v: FORMAT_VERSION, ms: Date.now(), deed, id })]);
  }

  readout(session: string): Readout {
    const lines = (readIfPresent(paths.ledger(this.home, session))?.toString() ?? "").split("\n").filter(Boolean);
    return readoutOf(
      lines.flatMap((text) => {
        const { v, deed, id } = parseObject(text) ?? {};
        const known = HINT_EVENTS.find((each) => each === deed);
        return v === FORMAT_VERSION && known && typeof id === "string" ? [{ deed: known, id }] : [];
      }),
    );
  }

  private sweep(): void {
    const folder = paths.sessions(this.home);
    for (const name of namesIn(folder)) {
      if (isOlderThan(`${folder}/${name}`, KEPT_MS)) rmSync(`${folder}/${name}`, { force: true });
    }
  }
}

/** Takes records out of every session. */
export function eraseFromSessions(home: string, ids: string[]): void {
  const gone = new Set(ids);
  // A ledger has `"id":"be8419af43"`, and what a context was told has `"told:be8419af43"`.
  const namesOne = (text: string): boolean => text.split(/[":]/).some((word) => gone.has(word));
  for (const name of namesIn(paths.sessions(home))) {
    const path = `${paths.sessions(home)}/${name}`;
    if (name.endsWith(".jsonl")) overwriteLines(path, "", (text) => (namesOne(text) ? "" : text));
    else if (namesOne(readIfPresent(path)?.toString() ?? "")) rmSync(path, { force: true });
  }
}
