import { basename } from "node:path";
import { readIfPresent } from "../../support/files.ts";
import { NAME } from "../../support/name.ts";
import type { Check } from "./check.ts";

/** Each shell's start-up files, the usual one first. */
function rcFiles(shell: string, { HOME, ZDOTDIR, XDG_CONFIG_HOME }: NodeJS.ProcessEnv): string[] {
  const fish = `${XDG_CONFIG_HOME || `${HOME}/.config`}/fish`;
  const files: Record<string, string[]> = {
    bash: [".bashrc", ".bash_profile", ".bash_aliases", ".profile"].map((name) => `${HOME}/${name}`),
    zsh: [".zshrc", ".zprofile"].map((name) => `${ZDOTDIR || HOME}/${name}`),
    fish: [`${fish}/config.fish`, `${fish}/conf.d/${NAME}.fish`],
  };
  return Object.hasOwn(files, shell) ? (files[shell] ?? []) : [];
}

export function shellCheck(): Check {
  const subject = "shell";
  const shell = basename(process.env.SHELL ?? "");
  const files = rcFiles(shell, process.env);
  const [usual] = files;
  if (!usual) {
    const text = `${shell || "your shell"} has no set-up; bash, zsh and fish have`;
    return { subject, state: "note", text, remedy: `use aliases, as in: alias pytest='${NAME} run -- pytest'` };
  }
  const loads = (line: string): boolean => line.includes(`${NAME} init ${shell}`) && !line.trim().startsWith("#");
  const file = files.find((path) => readIfPresent(path)?.toString().split("\n").some(loads));
  if (file) return { subject, state: "ok", text: `${shell} is set up in ${file}` };
  const line = shell === "fish" ? `${NAME} init fish | source` : `eval "$(${NAME} init ${shell})"`;
  return {
    subject,
    state: "note",
    text: `${shell} does not wrap your test and build tools`,
    remedy: `add to ${usual}: ${line}`,
  };
}
