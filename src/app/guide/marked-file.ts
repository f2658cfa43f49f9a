import { statSync } from "node:fs";
import { readIfPresent } from "../../support/files.ts";
import { NAME } from "../../support/name.ts";
import { Refusal, reasonOf } from "../../support/refusal.ts";
import { writeUserFile } from "../../support/user-file.ts";

const BEGIN = `<!-- ${NAME} guide: begin -->`;
const END = `<!-- ${NAME} guide: end -->`;
const MARKER = new RegExp(`^\\s*<!--\\s*${NAME} guide\\W+(begin|end)\\b`, "i");
const FENCE = /^ {0,3}(`{3,}|~{3,})(?!.*`)/;
const BOM = "\xef\xbb\xbf";
const FILE_LIMIT = 10 * 1024 * 1024;

/** A user's Markdown file, of which borg owns one block. */
export interface MarkedFile {
  /** The lines between the markers. Undefined if there are no markers. */
  block: string[] | undefined;
  /** Without lines, the markers go too. */
  replaceBlock(lines: string[]): void;
}

/** One character for each byte, so that all of them are written back as they were. */
function bytesIn(path: string, name: string): string {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (stats && !stats.isFile()) throw new Error("it is not a regular file");
    if (stats && stats.size > FILE_LIMIT) throw new Error("it is larger than 10 MB");
    const bytes = readIfPresent(path);
    if (bytes?.includes(0)) throw new Error("it is UTF-16, or not text; save it as UTF-8");
    return bytes?.toString("latin1") ?? "";
  } catch (fault) {
    throw new Refusal(`cannot read ${name}: ${reasonOf(fault)}. It was left as it is`);
  }
}

/** The numbers of the lines that a closed code fence holds. Markers there are someone's example. */
function fencedLines(lines: string[]): Set<number> {
  const fenced = new Set<number>();
  let open: { at: number; fence: string } | undefined;
  for (const [at, line] of lines.entries()) {
    const fence = FENCE.exec(line)?.[1];
    if (!open) open = fence ? { at, fence } : undefined;
    else if (fence?.startsWith(open.fence) && line.trim() === fence) {
      for (let inside = open.at; inside < at; inside++) fenced.add(inside);
      open = undefined;
    }
  }
  return fenced;
}

/** The numbers of the two markers' lines. Refuses markers that do not make exactly one block. */
function markersIn(lines: string[], name: string): [begin: number, end: number] | undefined {
  const fenced = fencedLines(lines);
  const markers = lines.flatMap((line, at) => {
    const kind = fenced.has(at) ? undefined : MARKER.exec(line)?.[1];
    const isWhole = line.trim() === BEGIN || line.trim() === END;
    return kind ? { at, what: isWhole ? `${kind} marker` : "damaged marker" } : [];
  });
  const [begin, end] = markers;
  if (!begin) return undefined;
  if (markers.length === 2 && begin.what === "begin marker" && end?.what === "end marker") return [begin.at, end.at];
  const found = markers.slice(0, 6).map(({ what, at }) => `${what} on line ${at + 1}`);
  throw new Refusal(
    `${name} needs one line ${BEGIN} and then one line ${END}, or neither (found: ${found.join(", ")}). It was left as it is`,
  );
}

/** What goes before a block at the end of a text: enough for one blank line. */
function gapAfter(text: string, ending: string): string {
  return text === "" || text.endsWith(ending + ending) ? "" : /[\r\n]$/.test(text) ? ending : ending + ending;
}

export function markedFile(path: string, name: string): MarkedFile {
  const whole = bytesIn(path, name);
  const mark = whole.startsWith(BOM) ? BOM : "";
  const text = whole.slice(mark.length);
  const lines = text.split(/(?<=\n|\r(?!\n))/);
  const [begin, end] = markersIn(lines, name) ?? [];
  const ending = /\r\n|\n|\r/.exec(lines[begin ?? 0] ?? "")?.[0] ?? "\n";

  function withBlock(inside: string[]): string {
    const block = Buffer.from([BEGIN, ...inside, END].join(ending)).toString("latin1");
    if (begin === undefined || end === undefined) return text + gapAfter(text, ending) + block + ending;
    const [before, after] = [lines.slice(0, begin).join(""), lines.slice(end + 1).join("")];
    if (inside.length > 0) return before + block + (/[\r\n]*$/.exec(lines[end] ?? "")?.[0] ?? "") + after;
    return after === "" && before.endsWith(ending + ending) ? before.slice(0, -ending.length) : before + after;
  }
  const decoded = (line: string): string => Buffer.from(line, "latin1").toString().trim();
  return {
    block: begin === undefined ? undefined : lines.slice(begin + 1, end).map(decoded),
    replaceBlock: (inside) => void writeUserFile({ path, mark: "" }, Buffer.from(mark + withBlock(inside), "latin1")),
  };
}
