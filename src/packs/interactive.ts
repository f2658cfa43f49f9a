// A pass needs these before it may start, so they stand apart from the packs, which it never loads.

/** Programs that people live in for hours. There is nothing to learn from them. */
export const EDITORS = "vi vim nvim nano emacs hx micro tmux screen zellij";
/** Programs that may start a shell: `sudo bash`, `uv run bash`, or by a word of their own, `poetry shell`. */
export const SHELL_STARTERS = "env sudo doas uv poetry pipenv pdm hatch pixi bundle npm npx pnpm yarn make gmake just";
export const BARE_SHELL_STARTS = ["sudo -i", "sudo -s", "doas -s", "npm exec", "npx"];
/** Modules, and scripts or their subcommands, that open a prompt: `python -m pdb`, `bin/console`, `manage.py shell`. */
export const PROMPT_MODULES = "pdb ipdb code asyncio IPython ptpython bpython";
export const PROMPT_SCRIPTS = "shell dbshell console repl";
