import { storeOrRefusal } from "../../app/site.ts";
import { nodeFiles } from "../../process/node-files.ts";
import { hasHooks, isFound } from "../../reports/doctor/agents.ts";
import { shellCheck } from "../../reports/doctor/shell.ts";
import { loadSettings } from "../../settings/load.ts";
import type { Agent } from "../../sources/agents/agent.ts";
import { AGENTS } from "../../sources/agents/catalog.ts";
import { install, type Setup, settingsPath, uninstall } from "../../sources/agents/setup/setup.ts";
import { filesWithInitLine, removeInitLine } from "../../sources/shell/rc-file.ts";
import { NAME } from "../../support/name.ts";
import { printable } from "../../support/printable.ts";
import { explanationOf, Refusal } from "../../support/refusal.ts";
import { explain } from "../here.ts";
import { typesYes } from "../input.ts";
import { isTerminal, paint, print, warn, write } from "../output.ts";
import { allChecks, checksView } from "./doctor.ts";
import learn from "./learn.ts";
import { type Change, shellChanges, usersShells } from "./setup-shells.ts";

function setupOf(agent: Agent): Setup {
  return { agent, path: settingsPath(agent, undefined), store: storeOrRefusal(), explain };
}

async function agentChanges(): Promise<Change[]> {
  const { hold } = (await loadSettings("/dev/null", nodeFiles.read)).settings;
  return AGENTS.filter(isFound)
    .map(setupOf)
    .map((setup) => ({
      path: setup.path,
      what: `${hasHooks(setup.agent) ? "up-to-date hooks" : "hooks"}, so that ${setup.agent.title} gets hints too`,
      make: () => install(setup, hold),
    }));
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
  const shells = usersShells();
  const changes = [...shellChanges(shells), ...(await agentChanges())];
  print(`${NAME} remembers how you fixed an error, and says so when it comes back.\n`);
  if (changes.length > 0) print(`It will add:\n${listView(changes)}\n`);
  print("It will read your coding agents' past sessions for fixes. Nothing leaves this machine.");
  if (!yes) agree();
  const made = makeAll(changes);
  write(1, "\n");
  await learn({ operands: [], flags: {} });
  const seen = shells.length > 0 ? shells.map((start) => shellCheck(start)) : [shellCheck()];
  const others = (await allChecks()).filter(({ subject }) => subject !== "shell");
  const open = [
    ...seen.filter(({ state }) => state !== "ok"),
    ...others.filter(
      ({ state, subject }) =>
        state === "problem" || (state === "note" && AGENTS.some(({ title }) => title === subject)),
    ),
  ];
  if (open.length > 0) print(`\n${checksView(open)}`);
  if (!made || open.some(({ state }) => state === "problem")) return 1;
  const verdict = seen.every(({ state }) => state === "ok")
    ? `${paint("green", "Ready.")} Open a new terminal, and work as usual.`
    : `${paint("yellow", "Partly set up:")} see the note on your shell above.`;
  print(`\n${verdict} \`${NAME} setup --remove\` undoes this.`);
  return 0;
}
