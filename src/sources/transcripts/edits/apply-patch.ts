import { resolve } from "node:path";
import type { FileChange } from "../transcript.ts";
import { hunkOf } from "./hunks.ts";

export type Edit = Pick<FileChange, "path" | "shown">;

const FILE_HEADER = /^\*\*\* (Add|Update|Delete) File: (.+)\n/m;
const MOVE = /^\*\*\* Move to: (.+)/;

function signedLines(text: string): string[] {
  // The tool takes an empty line for an empty line of context.
  return text
    .split("\n")
    .slice(0, -1)
    .map((line) => line || " ");
}

function editsOfFile(verb: string, path: string, body: string, cwd: string): Edit[] {
  const movedTo = MOVE.exec(body)?.[1];
  if (movedTo) return [path, resolve(cwd, movedTo.trim())].map((each) => ({ path: each, shown: undefined }));
  if (verb === "Delete") return [{ path, shown: undefined }];
  const [text = ""] = body.split(/^\*\*\* End /m);
  if (verb === "Add") return [{ path, shown: { before: null, after: hunkOf(signedLines(text)).after.join("") } }];
  const hunks = text.split(/^@@.*\n/m).filter(Boolean);
  return [{ path, shown: hunks.map((hunk) => hunkOf(signedLines(hunk))) }];
}

/** The edits of `apply_patch`, the tool with which GPT models edit in every agent. Its hunks have no line numbers. */
export function editsOfPatch(patch: string, cwd: string): Edit[] {
  const [, ...pieces] = patch.split(FILE_HEADER);
  const edits: Edit[] = [];
  for (let at = 0; at < pieces.length; at += 3) {
    const [verb = "", path = "", body = ""] = pieces.slice(at, at + 3);
    edits.push(...editsOfFile(verb, resolve(cwd, path.trim()), body, cwd));
  }
  return edits;
}
