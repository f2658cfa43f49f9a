import { rmSync } from "node:fs";
import { basename, dirname } from "node:path";
import * as v from "valibot";
import { type Carried, carriedBy } from "../../learning/recall/guide/carried.ts";
import type { MemoryRecord } from "../../learning/records.ts";
import { isTemporary, namesIn, parseObject, readIfPresent, replaceFile } from "../../support/files.ts";
import { FORMAT_VERSION, paths } from "../layout.ts";

const FACT = v.object({ kind: v.string(), program: v.nullish(v.string()), instead: v.nullish(v.string()) });
const CARRIED = v.array(v.object({ id: v.string(), ms: v.number(), sessions: v.array(v.string()), fact: FACT }));

const MOST_FACTS = 20;

function factsIn(path: string): Carried[] {
  const { v: version, facts } = parseObject(readIfPresent(path)?.toString()) ?? {};
  return version === FORMAT_VERSION && v.is(CARRIED, facts) ? (facts as Carried[]) : [];
}

/**
 * Copies what a repository's records say about the machine to a file of its own, so that no session's start reads other
 * repositories' memories. `records` are `all` of them, or else those that have changed. Call it under the memory's lock.
 */
export function keepFacts(home: string, repo: string, records: MemoryRecord[], all: boolean): void {
  const path = paths.machine(home, repo);
  const old = factsIn(path);
  const others = all ? [] : old.filter((fact) => !records.some(({ id }) => id === fact.id));
  const facts = [...others, ...records.flatMap((record) => carriedBy(record) ?? [])].slice(-MOST_FACTS);
  if (JSON.stringify(facts) === JSON.stringify(old)) return;
  if (facts.length > 0) replaceFile(path, JSON.stringify({ v: FORMAT_VERSION, facts }));
  else rmSync(path, { force: true });
}

/** What all other repositories have learned about the machine. */
export function factsElsewhere(home: string, repo: string): Carried[] {
  const own = paths.machine(home, repo);
  const names = namesIn(dirname(own)).filter((name) => name !== basename(own) && !isTemporary(name));
  return names.flatMap((name) => factsIn(`${dirname(own)}/${name}`));
}
