import { fstatSync } from "node:fs";
import { nodeFiles } from "../../process/node-files.ts";
import type { HistoryEvent } from "../../sources/replay/history.ts";
import { historyIn, ownHistory } from "../../sources/replay/read-history.ts";
import { replay as score } from "../../sources/replay/replay.ts";
import { replayView } from "../../sources/replay/view.ts";
import { storeHome } from "../../store/layout.ts";
import { NAME } from "../../support/name.ts";
import { Refusal } from "../../support/refusal.ts";
import { counted } from "../../views/phrases.ts";
import { findWorktree } from "../../workspace/worktree.ts";
import type { Call } from "../command.ts";
import { workingDirectory } from "../here.ts";
import { chunksOf } from "../input.ts";
import { paint, print, printJson, warn } from "../output.ts";

/** Asking which repository this is could write to the store, so the runs are picked by worktree. */
function historyHere(): Iterable<HistoryEvent> {
  const store = storeHome(process.env);
  if (!store) throw new Refusal("there is no store; give a FILE, or set HOME or BORG_HOME");
  return ownHistory(store, findWorktree(workingDirectory(), store, nodeFiles.exists).tree);
}

export default function replay({ operands: [file], flags }: Call): number {
  const unread = { count: 0, first: 0 };
  function skip(line: number): void {
    unread.count++;
    unread.first ||= line;
  }
  const own = file === undefined && fstatSync(0).isCharacterDevice();
  const result = score(own ? historyHere() : historyIn(chunksOf(file), skip));
  const cause = `line ${unread.first} of ${file ?? "stdin"} is not one JSON object from a history or a journal`;
  if (unread.count > 0 && result.runs === 0) throw new Refusal(`there is no run to replay: ${cause}`);
  if (unread.count > 0) warn(`skipped ${counted(unread.count, "line")}: ${cause}`);

  if (flags.json) printJson({ ...result, parse_errors: unread.count });
  else if (result.runs > 0) print(replayView(result, paint));
  else print(`No runs to replay. Try \`${NAME} simulate --corpus refactor | ${NAME} replay\`.`);
  return 0;
}
