import { nodeFiles } from "../../process/node-files.ts";
import { agentChecks } from "../../reports/doctor/agents.ts";
import type { Check } from "../../reports/doctor/check.ts";
import { programChecks } from "../../reports/doctor/program.ts";
import { repositoryChecks } from "../../reports/doctor/repository.ts";
import { shellCheck } from "../../reports/doctor/shell.ts";
import { storeChecks } from "../../reports/doctor/store.ts";
import { transcriptChecks } from "../../reports/doctor/transcripts.ts";
import { typedChecks, UNLOADED } from "../../reports/doctor/typed.ts";
import { loadSettings } from "../../settings/load.ts";
import { parseNotes } from "../../sources/shell/notes.ts";
import { NOTED } from "../../sources/shell/variable.ts";
import { storeHome } from "../../store/layout.ts";
import { printable } from "../../support/printable.ts";
import { messageOf } from "../../support/refusal.ts";
import { findCheckout, isGitRoot } from "../../workspace/worktree.ts";
import type { Call } from "../command.ts";
import { workingDirectory } from "../here.ts";
import { isTerminal, paint, print, printJson } from "../output.ts";

const COLOURS = { ok: "green", note: "yellow", problem: "red" } as const;

/** One look that breaks must not hide the others. */
async function looked(subject: string, look: () => Check[] | Promise<Check[]>): Promise<Check[]> {
  try {
    return await look();
  } catch (fault) {
    return [
      { subject, state: "problem", text: messageOf(fault), remedy: "see that it exists and that you may read it" },
    ];
  }
}

export function checksView(checks: Check[]): string {
  const width = Math.max(...checks.map(({ subject }) => subject.length)) + 2;
  return checks
    .flatMap((check) => [
      paint(COLOURS[check.state], check.state.padEnd(9)) + check.subject.padEnd(width) + printable(check.text, 500),
      ...(check.state === "ok" ? [] : [" ".repeat(9 + width) + paint("dim", `↳ ${printable(check.remedy, 500)}`)]),
    ])
    .join("\n");
}

export async function allChecks(): Promise<Check[]> {
  const cwd = workingDirectory();
  const checkout = findCheckout(cwd, nodeFiles.exists);
  const store = storeHome(process.env);
  return [
    ...(await looked("PATH", programChecks)),
    ...(await looked("store", () => storeChecks(store))),
    ...(await looked("settings", () =>
      repositoryChecks(checkout ?? cwd, isGitRoot(checkout ?? cwd, nodeFiles.exists)),
    )),
    ...(await looked("shell", () => [shellCheck()])),
    ...(await looked("agents", () => (store ? agentChecks(checkout ?? cwd, store) : []))),
    ...(await looked("transcripts", () => (store ? transcriptChecks(store) : []))),
  ];
}

async function typedHere(noted: string | undefined): Promise<Check[]> {
  const notes = parseNotes(noted ?? "");
  if (!notes) return isTerminal(0) ? [UNLOADED] : [];
  const cwd = workingDirectory();
  const { settings } = await loadSettings(findCheckout(cwd, nodeFiles.exists) ?? cwd, nodeFiles.read);
  return typedChecks(notes, settings);
}

export default async function doctor({ flags }: Call): Promise<number> {
  const noted = process.env[NOTED];
  delete process.env[NOTED];
  const checks = [...(await allChecks()), ...(await looked("typed", () => typedHere(noted)))];
  if (flags.json) printJson(checks);
  else print(checksView(checks));
  return checks.some(({ state }) => state === "problem") ? 1 : 0;
}
