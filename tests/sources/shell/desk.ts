import { rmSync } from "node:fs";
import { World } from "../../world.ts";

export const PROMPT = "<ready>";
export const MISSING = "No such file or directory";

/** Each shell with nothing but a known prompt, and the few words in which they differ. */
export const SHELLS = {
  bash: {
    start: "bash --noprofile --rcfile ../rc -i",
    rc: "../rc",
    prompt: `PS1='${PROMPT}'; unset HISTFILE`,
    load: 'eval "$(borg init bash)"',
    status: "$?",
  },
  zsh: {
    start: "ZDOTDIR=$PWD/.. zsh -d -i",
    rc: "../.zshrc",
    prompt: `PS1='${PROMPT}'; unsetopt zle`,
    load: 'eval "$(borg init zsh)"',
    status: "$?",
  },
  fish: {
    // Without these folders, fish would start to read every man page.
    start: "mkdir -p ~/{.local/share,.cache}/fish/generated_completions; TERM=dumb fish -Ni -C 'source ../rc'",
    rc: "../rc",
    // fish draws its prompt again as it likes, but announces it once.
    prompt: `function fish_prompt; end; function ready --on-event fish_prompt; echo '${PROMPT}'; end`,
    load: "borg init fish | source",
    status: "$status",
  },
};

export const INSTALLED = Object.keys(SHELLS).filter((name) => Bun.which(name));

/** Before 5.1, as on macOS, PROMPT_COMMAND is one string. */
export const OLD_BASH = !Bun.spawnSync(["bash", "-c", "((BASH_VERSINFO * 100 + BASH_VERSINFO[1] >= 501))"]).success;

const desks = [];

/** There are too many to remove at the end, within the time that a hook is given. */
export function clearDesks() {
  for (const { root } of desks.splice(0)) rmSync(root, { recursive: true, force: true });
}

/** A repository whose `make` fails until `./gen.sh` has run, and a shell to type in. */
export class Desk extends World {
  constructor(name) {
    super();
    desks.push(this);
    this.shell = SHELLS[name];
    this.env.NO_COLOR = "1";
    this.write("Makefile", "all:\n\t@cat ../generated.h\nsay:\n\t@echo said-$(WORD)\nenv:\n\t@env\n");
    for (const script of ["gen.sh", "other.sh"]) this.write(script, "#!/bin/sh\ntouch ../generated.h\n");
    this.write("broken.sh", "#!/bin/sh\nexit 3\n");
    this.ok("git init -q -b main --template= && git add -A && git commit -q -m work");
  }

  /**
   * Types each line at a prompt, and each `[text, keys]` once that text is shown. Returns all that was shown.
   * The rc file can have lines before and after borg's.
   */
  async type(lines, { before = "", after = "" } = {}) {
    const { start, rc, prompt, load } = this.shell;
    this.write(rc, [prompt, before, load, after, ""].join("\n"));
    const dialogue = [...lines, "exit 0"].map((line) => (Array.isArray(line) ? line : [PROMPT, `${line}\n`]));
    const { status, shown } = await this.terminal(start, dialogue);
    if (status !== 0) throw new Error(`the shell ended with ${status}:\n${shown}`);
    return shown;
  }

  /** The steps of each scar. */
  steps() {
    return this.json("borg list --json").map(({ fix_steps }) => fix_steps);
  }

  /** Whether borg has seen `make` fail. */
  sawFailure() {
    return this.stored().includes(MISSING);
  }
}
