import { baseName } from "../support/base-name.ts";
import { isBorg } from "../support/name.ts";
import { lists } from "../support/word-list.ts";
import { takeLaunchers } from "./launchers.ts";

function isShell(program: string): boolean {
  return lists("sh bash zsh dash", program) || isBorg(program);
}

/** The script in `sh -c SCRIPT`, `bash -lc SCRIPT` or `borg run -c SCRIPT`. */
export function scriptIn(argv: string[]): string | undefined {
  if (argv.length < 3) return undefined;
  const { words, launcher } = takeLaunchers(argv.map((value) => ({ value, text: value })));
  const [program = "", ...rest] = words.map(({ value }) => value);
  // With arguments after it, the script no longer says by itself what runs.
  const [flag = "", script] = rest.slice(-2);
  if (launcher.length > 0 || !isShell(baseName(program)) || !/^-[a-z]*c$/.test(flag)) {
    return undefined;
  }
  const options = rest.slice(0, -2).filter((word) => word !== "run");
  if (options.some((word) => !word.startsWith("-") && word !== "pipefail")) return undefined;
  // `bash -n` only reads the script.
  if ([flag, ...options].some((word) => /^-[a-z]*n/.test(word))) return undefined;
  const errexit = [flag, ...options].some((word) => /^-[a-z]*e/.test(word));
  return `${errexit ? "set -e; " : ""}${options.includes("pipefail") ? "set -o pipefail; " : ""}${script}`;
}
