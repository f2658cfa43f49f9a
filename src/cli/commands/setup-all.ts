import { storeOrRefusal } from "../../app/site.ts";
import { nodeFiles } from "../../process/node-files.ts";
import { hasHooks, isFound } from "../../reports/doctor/agents.ts";
import { loadSettings } from "../../settings/load.ts";
import type { Agent } from "../../sources/agents/agent.ts";
import { AGENTS } from "../../sources/agents/catalog.ts";
import { ownCommand } from "../../sources/agents/setup/hook-line.ts";
import { install, type Setup, settingsPath, uninstall } from "../../sources/agents/setup/setup.ts";
import { addInitLine, filesWithInitLine, removeInitLine, userShell } from "../../sources/shell/rc-file.ts";
import { COMPILED, NAME } from "../../support/name.ts";
import { printable } from "../../support/printable.ts";
import { explanationOf, Refusal } from "../../support/refusal.ts";
import { explain } from "../here.ts";
import { typesYes } from "../input.ts";
import { isTerminal, paint, print, warn, write } from "../output.ts";
import { allChecks, checksView } from "./doctor.ts";
import learn from "./learn.ts";

interface Change {
  path: string;
  what: string;
  make(): unknown;
}

function setupOf(agent: Agent): Setup {
  return { agent, path: settingsPath(agent, undefined), store: storeOrRefusal(), explain };
}

async function additions(): Promise<Change[]> {
  const { hold } = (await loadSettings("/dev/null", nodeFiles.read)).settings;
  const { name, usual, loadedIn } = userShell();
  // The file may put borg's folder on the PATH only further down.
  const program = (COMPILED && ownCommand()[0]) || NAME;
  const what = `one line, so that ${name} runs your test and build tools through ${NAME}`;
  const shell = usual && !loadedIn ? [{ path: usual, what, make: () => addInitLine(usual, name, program) }] : [];
  const agents = AGENTS.filter(isFound)
    .map(setupOf)
    .map((setup) => ({
      path: setup.path,
      what: `${hasHooks(setup.agent) ? "up-to-date hooks" : "hooks"}, so that ${setup.agent.title} gets hints too`,
      make: () => install(setup, hold),
    }));
  return [...shell, ...agents];
}

function removals(): Change[] {
  const lines = filesWithInitLine().map((path) => ({
    path,
    what: `the line that loads ${NAME}`,
    make: () => removeInitLine(path),
  }));
  const hooks = AGENTS.filter(hasHooks)
    .map(setupOf)
    .map((setup) => ({ path: setup.path, what: `the hooks for ${setup.agent.title}`, make: () => uninstall(setup) }));
  return [...lines, ...hooks];
}

function listView(changes: Change[]): string {
  const shown = changes.map(({ path }) => printable(path.replace(`${process.env.HOME}/`, "~/"), 200));
  const width = Math.max(...shown.map(({ length }) => length));
  return changes.map(({ what }, nth) => `  ${paint("bold", shown[nth]?.padEnd(width) ?? "")}  ${what}`).join("\n");
}

function agree(): void {
  if (!isTerminal(0) || !isTerminal(1)) throw new Refusal(`nothing was changed: run this at a terminal, or add --yes`);
  write(1, "\nGo ahead? [y/N] ");
  if (!typesYes()) throw new Refusal("nothing was changed");
}

/** One file that cannot be changed does not stop the others. */
function makeAll(changes: Change[]): boolean {
  const failed = changes.filter(({ make }) => {
    try {
      make();
      return false;
    } catch (fault) {
      warn(explanationOf(fault));
      return true;
    }
  });
  return failed.length === 0;
}

function remove(yes: boolean): number {
  const changes = removals();
  print(changes.length > 0 ? `${NAME} will take out:\n${listView(changes)}` : "There is no set-up to undo.");
  if (changes.length === 0) return 0;
  if (!yes) agree();
  if (!makeAll(changes)) return 1;
  print(`\nDone. What ${NAME} has learned stays in ${printable(storeOrRefusal(), 500)}.`);
  return 0;
}

/** `setup` with no agent. */
export async function setUpAll(undo: boolean, yes: boolean): Promise<number> {
  if (undo) return remove(yes);
  const changes = await additions();
  print(`${NAME} remembers how you fixed an error, and says so when it comes back.\n`);
  if (changes.length > 0) print(`It will add:\n${listView(changes)}\n`);
  print("It will read your coding agents' past sessions for fixes. Nothing leaves this machine.");
  if (!yes) agree();
  const made = makeAll(changes);
  write(1, "\n");
  await learn({ operands: [], flags: {} });
  const checks = await allChecks();
  const open = checks.filter(
    ({ state, subject }) =>
      state === "problem" ||
      (state === "note" && (subject === "shell" || AGENTS.some(({ title }) => title === subject))),
  );
  if (open.length > 0) print(`\n${checksView(open)}`);
  if (!made || open.some(({ state }) => state === "problem")) return 1;
  print(
    `\n${paint("green", "Ready.")} Open a new terminal, and work as usual. \`${NAME} setup --remove\` undoes this.`,
  );
  return 0;
}
