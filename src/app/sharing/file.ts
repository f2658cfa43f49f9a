import { lstatSync } from "node:fs";
import { dirname } from "node:path";
import { withLock } from "../../store/lock.ts";
import { Draft } from "../../store/sharing/draft.ts";
import { Refusal } from "../../support/refusal.ts";
import { readUserFile, writeUserFile } from "../../support/user-file.ts";
import type { DiskContext } from "../disk-context.ts";

const UNION = "scars.jsonl merge=union";

/** Two branches that each share a scar then merge without a conflict. */
function mergeByUnion(path: string): void {
  const file = readUserFile(path);
  const text = file.text ?? "";
  if (!text.includes(UNION)) writeUserFile(file, `${text}${/(?:^|\n)$/.test(text) ? "" : "\n"}${UNION}\n`);
}

/** Changes the repository's shared file, with no other borg in between. Only lines that hold `needle` are read. */
export function changeSharedFile<Result>(context: DiskContext, change: (draft: Draft) => Result, needle = ""): Result {
  const { shared, store, workspace } = context;
  const attributes = `${dirname(shared.path)}/.gitattributes`;
  // A link in a stranger's repository could lead anywhere.
  for (const path of [dirname(shared.path), shared.path, attributes]) {
    if (lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) throw new Refusal(`${path} is a symbolic link`);
  }
  return withLock(store, `shared-${workspace.tree}`, (confirm) => {
    const draft = new Draft(shared, needle);
    const result = change(draft);
    const text = draft.text();
    confirm();
    // An empty file stays: deleting it would conflict with a branch that has shared something.
    if (text !== undefined) writeUserFile({ path: shared.path, mark: "" }, text);
    if (shared.text() !== "") mergeByUnion(attributes);
    return result;
  });
}
