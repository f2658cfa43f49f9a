import { realpathSync, statSync } from "node:fs";
import type { Site } from "../../../app/disk-context.ts";
import { currentSession, sessionName } from "../../../app/session.ts";
import { nodeFiles } from "../../../process/node-files.ts";
import { loadSettings } from "../../../settings/load.ts";
import { isOn } from "../../../support/switches.ts";
import { findWorktree } from "../../../workspace/worktree.ts";
import type { Origin } from "../event.ts";
import { ContextFile } from "./context-file.ts";

export type Explain = (reason: unknown) => void;

/** One call of the hook. */
export interface HookCall {
  store: string;
  /** The session that the journal and the ledger know. */
  session: string;
  /** What the model holds. */
  contextFile: ContextFile;
  /** The agent whose settings hold the hook, which may not be the one that runs it. */
  via: string;
  explain: Explain;
}

export function hookCallOf(origin: Origin, store: string, via: string, explain: Explain): HookCall {
  const given = process.env.BORG_SESSION_ID || origin.session;
  let session: string | undefined;
  let contextFile: ContextFile | undefined;
  // After a look, neither is needed.
  return {
    store,
    via,
    explain,
    get session() {
      session ??= given ? sessionName(given) : currentSession(process.env);
      return session;
    },
    get contextFile() {
      // Agents that share a BORG_SESSION_ID still have a context each.
      contextFile ??= new ContextFile(
        store,
        JSON.stringify([origin.session ?? this.session, origin.subagent]),
        explain,
      );
      return contextFile;
    },
  };
}

/** An event's directory as a command that runs in it sees it. The hook's own may be anywhere. */
export function directoryOfEvent({ cwd }: Origin): string {
  if (!cwd || !statSync(cwd).isDirectory()) throw new Error("the event names no directory");
  return realpathSync(cwd);
}

/** The worktree and settings of a directory, with BORG_QUIET among the settings. */
export async function siteAt(dir: string, { store, explain }: HookCall): Promise<Site> {
  const worktree = findWorktree(dir, store, nodeFiles.exists);
  const { settings, problems } = await loadSettings(worktree.root, nodeFiles.read);
  for (const problem of problems) explain(problem);
  return { store, worktree, settings: { ...settings, quiet: settings.quiet || isOn("BORG_QUIET") }, explain };
}
