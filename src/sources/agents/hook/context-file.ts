import { existsSync, rmSync } from "node:fs";
import { FORMAT_VERSION, paths } from "../../../store/layout.ts";
import { withLock } from "../../../store/lock.ts";
import { isOlderThan, namesIn, parseObject, readIfPresent, replaceFile } from "../../../support/files.ts";
import { hash64 } from "../../../support/hash.ts";
import { countOf, fieldsOf } from "../payload.ts";

/** After this long, a model is not counted on to remember what it was told. */
const HELD_MS = 30 * 60_000;
const ENDING = ".context.json";

/** One short-lived fact. It holds hashes and numbers, never a command or its output. */
export interface Fact {
  ms: number;
  print?: string;
  count?: number;
  via?: string;
}

export type Facts = Map<string, Fact>;

/** What one context of one agent holds at present. The ledger, not this, is the evidence. */
export class ContextFile {
  private readonly name: string;
  private readonly path: string;

  constructor(
    private readonly store: string,
    context: string,
    private readonly onFault: (fault: unknown) => void,
  ) {
    this.name = hash64(context);
    this.path = `${paths.sessions(store)}/${this.name}${ENDING}`;
  }

  /** Changes the facts, with no other hook in between. Undefined if they cannot be kept, as in a read-only store. */
  update<Result>(change: (facts: Facts) => Result): Result | undefined {
    try {
      return withLock(this.store, `context-${this.name}`, () => {
        const facts = this.read();
        const before = serialised(facts);
        const result = change(facts);
        if (serialised(facts) !== before) this.write(facts);
        return result;
      });
    } catch (fault) {
      this.onFault(fault);
      return undefined;
    }
  }

  /** Notes a fact, and says whether it is news. */
  claim(key: string): boolean | undefined {
    return this.update((facts) => !facts.has(key) && !!facts.set(key, { ms: Date.now() }));
  }

  /** Drops every fact that `keep` does not pick. */
  forget(keep: (key: string) => boolean): void {
    if (!existsSync(this.path)) return;
    this.update((facts) => {
      for (const key of facts.keys()) if (!keep(key)) facts.delete(key);
    });
  }

  private read(): Facts {
    const { v, facts } = parseObject(readIfPresent(this.path)?.toString()) ?? {};
    const all = Object.entries(v === FORMAT_VERSION ? fieldsOf(facts) : {});
    const isFresh = (fact: unknown): boolean => Math.abs(Date.now() - (countOf(fieldsOf(fact).ms) ?? 0)) < HELD_MS;
    return new Map(all.filter((entry): entry is [string, Fact] => isFresh(entry[1])));
  }

  private write(facts: Facts): void {
    if (!existsSync(this.path)) this.sweep();
    replaceFile(this.path, serialised(facts));
  }

  private sweep(): void {
    const folder = paths.sessions(this.store);
    for (const name of namesIn(folder)) {
      if (name.endsWith(ENDING) && isOlderThan(`${folder}/${name}`, HELD_MS))
        rmSync(`${folder}/${name}`, { force: true });
    }
  }
}

function serialised(facts: Facts): string {
  return `${JSON.stringify({ v: FORMAT_VERSION, facts: Object.fromEntries(facts) })}\n`;
}

/** The names of the facts. */
export const FACTS = {
  told: (id: string): string => `told:${id}`,
  held: (id: string): string => `held:${id}`,
  began: (command: string): string => `began:${hash64(command)}`,
  lastReport: "report",
  streak: "streak",
};
