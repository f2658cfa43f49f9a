import { merged } from "../learning/advice/scar.ts";
import { mostUsefulFirst } from "../learning/advice/trust.ts";
import { isListed, keyOf, type MemoryRecord } from "../learning/records.ts";
import { decode, encode } from "./lines.ts";

/** Today's fingerprinter. */
export interface Reader {
  /** Changes whenever fingerprints may. */
  name: string;
  rekey(record: MemoryRecord): MemoryRecord;
}

/** A whole memory file. */
export interface Contents {
  /** The latest record for each key. */
  records: Map<string, MemoryRecord>;
  /** Torn lines, foreign lines and those of newer versions, byte for byte (as latin1). */
  unread: string[];
}

/** Of the other errors that a record names it keeps no lines, so they follow their scars. */
function withErrors(record: MemoryRecord, renamed: (fp: string) => string): MemoryRecord {
  if (record.kind === "protocol") return { ...record, fps: record.fps.map(renamed) };
  return record.kind === "scar" && record.gave_way_to
    ? { ...record, gave_way_to: record.gave_way_to.map(renamed) }
    : record;
}

/** `replaced` has lines that are to be read as others. */
export function parseContents(bytes: Buffer, reader: Reader, replaced?: Map<string, string>): Contents {
  const current = new Map<string, MemoryRecord>();
  const older = new Map<string, MemoryRecord>();
  const unread: string[] = [];
  for (let start = 0; start < bytes.length; ) {
    const newline = bytes.indexOf(10, start);
    const end = newline < 0 ? bytes.length : newline;
    const text = bytes.toString("utf8", start, end);
    const line = decode(replaced?.get(text) ?? text);
    if (line) (line.reader === reader.name ? current : older).set(keyOf(line.record), line.record);
    else if (end > start) unread.push(bytes.toString("latin1", start, end));
    start = end + 1;
  }
  const rekeyed = [...older.values()].map((stale) => [stale, reader.rekey(stale)] as const);
  const renamed = new Map(
    rekeyed.flatMap(([was, is]) => ("fp" in was && "fp" in is && was.fp !== is.fp ? [[was.fp, is.fp]] : [])),
  );
  for (const [, moved] of rekeyed) {
    const record = withErrors(moved, (fp) => renamed.get(fp) ?? fp);
    // Two errors may be one to a better fingerprinter.
    const rival = current.get(keyOf(record));
    const [later, earlier] = rival && rival.ms > record.ms ? [rival, record] : [record, rival];
    const areTwo = later.kind === "scar" && earlier?.kind === "scar" && later.id !== earlier.id;
    current.set(keyOf(record), areTwo ? merged(later, earlier) : later);
  }
  return { records: current, unread };
}

export function formatContents({ records, unread }: Contents, reader: Reader): Buffer {
  const lines = [...records.values()].map((record) => `${encode(record, reader.name)}\n`);
  return Buffer.concat([
    Buffer.from(unread.map((line) => `${line}\n`).join(""), "latin1"),
    Buffer.from(lines.join("")),
  ]);
}

/** The user's own: learned here, or a stranger's that has since worked here or been given a note. */
export function isOwn({ origin, tree }: MemoryRecord): boolean {
  return origin === "own" || tree !== "";
}

/** Drops retired protocols and what is beyond the cap: strangers' records first, then the degraded and the least useful. */
export function evict({ records }: Contents, cap: number, newcomer: string): void {
  const all = [...records.values()];
  // A retired copy of a shared protocol is what keeps the original from being offered.
  const retired = all.filter((record) => record.kind === "protocol" && record.retired && record.origin === "own");
  // Flakes and class leads are capped apart, so that they never push out a scar.
  const groups = [all.filter(isListed), all.filter(({ kind }) => kind === "flake" || kind === "lead")];
  const rank = (record: MemoryRecord): number => 2 * Number(isOwn(record)) + Number(keyOf(record) === newcomer);
  // With a cap that was lowered, a stranger's newcomer still costs the user nothing.
  const arrived = records.get(newcomer);
  const mayGo = (record: MemoryRecord): boolean => !isOwn(record) || (!!arrived && isOwn(arrived));
  const surplus = groups.flatMap((group) =>
    group.length > cap ? group.sort((a, b) => rank(b) - rank(a) || mostUsefulFirst(a, b)).slice(cap) : [],
  );
  for (const record of [...retired, ...surplus.filter(mayGo)]) records.delete(keyOf(record));
}
