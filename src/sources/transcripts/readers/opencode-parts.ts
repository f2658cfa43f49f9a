import { resolve } from "node:path";
import { countOf, directoryFrom, fieldsOf, listOf, type Payload, textOf } from "../../agents/payload.ts";
import { type Edit, editsOfPatch } from "../edits/apply-patch.ts";
import { hunksOfDiff } from "../edits/hunks.ts";
import { timeOf } from "../files/file-transcript.ts";
import type { Action, FileChange } from "../transcript.ts";

/** Older versions keep both whole texts, and newer ones only a diff. */
function shownOf({ type, before, after, patch, diff }: Payload): FileChange["shown"] {
  const hunks = hunksOfDiff(patch ?? diff);
  const [old, now] = [before ?? hunks?.[0]?.before.join(""), after ?? hunks?.[0]?.after.join("")];
  if (type === "add") return typeof now === "string" ? { before: null, after: now } : undefined;
  if (type === "delete") return typeof old === "string" ? { before: old, after: null } : undefined;
  return typeof before === "string" && typeof after === "string" ? { before, after } : hunks;
}

function editsOf(tool: unknown, input: Payload, metadata: Payload, directory: string): Edit[] {
  if (tool === "apply_patch" || tool === "patch") {
    const edits = listOf(metadata.files).flatMap((file) => {
      const paths = [file.filePath, file.movePath].flatMap((path) => textOf(path) ?? []);
      return paths.map((path) => ({
        path: resolve(directory, path),
        shown: file.movePath ? undefined : shownOf(file),
      }));
    });
    return edits.length > 0 ? edits : editsOfPatch(textOf(input.patchText) ?? "", directory);
  }
  const path = textOf(input.filePath);
  if (!path || !["edit", "multiedit", "write"].includes(String(tool))) return [];
  const created = metadata.exists === false ? { type: "add", after: input.content } : {};
  return [
    { path: resolve(directory, path), shown: shownOf({ ...metadata, ...fieldsOf(metadata.filediff), ...created }) },
  ];
}

/** What one part of a message did. */
export function actionsOf({ tool, state: given }: Payload, session: string, directory: string): Action[] {
  const state = fieldsOf(given);
  if (state.status !== "completed") return [];
  const [input, metadata, time] = [fieldsOf(state.input), fieldsOf(state.metadata), fieldsOf(state.time)];
  const [command, cwd, ms] = [textOf(input.command), directoryFrom(directory, input.workdir), timeOf(time.end)];
  if (tool !== "bash" || !command || !cwd)
    return editsOf(tool, input, metadata, directory).map((edit) => ({ kind: "edit", session, ms, ...edit }));
  const result = {
    output: textOf(state.output) ?? "",
    exit: countOf(metadata.exit) ?? null,
    interrupted: metadata.exit === null,
  };
  return [{ kind: "command", session, ms, start: timeOf(time.start) || ms, command, cwd, ...result }];
}
