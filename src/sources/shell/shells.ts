import { bash } from "./bash/bash.ts";
import { fish } from "./fish/fish.ts";
import type { Shell, ShellName } from "./shell.ts";
import { zsh } from "./zsh/zsh.ts";

export const SHELLS: Record<ShellName, Shell> = { bash, zsh, fish };
