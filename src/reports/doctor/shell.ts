import { basename } from "node:path";
import { currentShell, defaultShell, loadsSetUp, type Start, titleOf } from "../../sources/shell/new-shell.ts";
import { hasInitLine, initLine, rcFileOf } from "../../sources/shell/rc-file.ts";
import { NAME } from "../../support/name.ts";
import type { Check } from "./check.ts";

const subject = "shell";

/** What a new shell of this kind was seen to do. By default, it is the kind that borg was typed in. */
export function shellCheck(start: Start | undefined = currentShell() ?? defaultShell()): Check {
  if (!start || !process.env.HOME) {
    const text = `${basename(process.env.SHELL ?? "") || "your shell"} has no set-up; bash, zsh and fish have`;
    return { subject, state: "note", text, remedy: `use aliases, as in: alias pytest='${NAME} run -- pytest'` };
  }
  const shell = `a new ${titleOf(start)}`;
  const loads = loadsSetUp(start);
  if (loads) return { subject, state: "ok", text: `${start.name} is set up: ${shell} loads ${NAME}` };
  const path = rcFileOf(start);
  if (!hasInitLine(path, start.name)) {
    const remedy = `run \`${NAME} setup\`, or add to ${path}: ${initLine(start.name)}`;
    return { subject, state: "note", text: `${shell} does not wrap your test and build tools`, remedy };
  }
  if (loads === undefined) {
    const text = `${path} has the line, but without a terminal ${shell} ends or waits before it can be asked`;
    return { subject, state: "note", text, remedy: `run \`${NAME} doctor\` in a new terminal` };
  }
  const remedy = `see that no \`return\` comes before it, and that the ${NAME} it names is there`;
  return { subject, state: "problem", text: `${path} has the line, but ${shell} does not load ${NAME}`, remedy };
}
