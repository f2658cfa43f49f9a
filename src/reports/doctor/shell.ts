import { initLine, userShell } from "../../sources/shell/rc-file.ts";
import { NAME } from "../../support/name.ts";
import type { Check } from "./check.ts";

export function shellCheck(): Check {
  const subject = "shell";
  const { name, usual, loadedIn } = userShell();
  if (!usual) {
    const text = `${name || "your shell"} has no set-up; bash, zsh and fish have`;
    return { subject, state: "note", text, remedy: `use aliases, as in: alias pytest='${NAME} run -- pytest'` };
  }
  if (loadedIn) return { subject, state: "ok", text: `${name} is set up in ${loadedIn}` };
  const remedy = `run \`${NAME} setup\`, or add to ${usual}: ${initLine(name)}`;
  return { subject, state: "note", text: `${name} does not wrap your test and build tools`, remedy };
}
