import { expect } from "bun:test";
import { World } from "../../world.ts";

const PROMPT = "<ready>";
const PATIENCE_MS = 20_000;

/** As most kernels do for all but root, this refuses TIOCSTI to the program that it starts. */
const WITHOUT_TIOCSTI = `#!/usr/bin/env python3
import ctypes, os, platform, struct, sys
ioctl = {"x86_64": 16, "aarch64": 29}[platform.machine()]
rules = [(0x20, 0, 0, 0), (0x15, 0, 3, ioctl), (0x20, 0, 0, 24), (0x15, 0, 1, 0x5412), (6, 0, 0, 0x50005), (6, 0, 0, 0x7fff0000)]
code = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *rule) for rule in rules))
libc = ctypes.CDLL(None)
assert libc.prctl(38, 1, 0, 0, 0) == 0 and libc.prctl(22, 2, struct.pack("HP", len(rules), ctypes.addressof(code)), 0, 0) == 0
os.execvp(sys.argv[1], sys.argv[1:])
`;

/** An interactive bash on a terminal, in which `$W` stands in front of a command. */
export class Prompt extends World {
  unread = "";

  async open(prefix, takesKeysBack) {
    this.write("../bin/without-tiocsti", WITHOUT_TIOCSTI);
    this.write("../rc", `PS1='${PROMPT}'`);
    const launcher = takesKeysBack || process.platform !== "linux" ? [] : [`${this.bin}/without-tiocsti`];
    this.shell = Bun.spawn([...launcher, "bash", "--rcfile", "../rc", "--noediting", "-i"], {
      cwd: this.cwd,
      env: { ...this.env, W: prefix },
      terminal: {
        cols: 100,
        rows: 30,
        data: (_, bytes) => {
          this.unread += Buffer.from(bytes).toString("latin1");
        },
      },
    });
    await this.until();
  }

  type(keys) {
    this.shell.terminal.write(keys);
  }

  async waitFor(what, isSo) {
    for (const deadline = Date.now() + PATIENCE_MS; !isSo(); await Bun.sleep(5))
      if (Date.now() > deadline)
        throw new Error(`waited for ${what}, and saw ${JSON.stringify(this.unread.slice(-600))}`);
  }

  /** All that is shown up to the end of this text. */
  async until(text = PROMPT) {
    await this.waitFor(text, () => this.unread.includes(text));
    const shown = this.unread.slice(0, this.unread.indexOf(text) + text.length);
    this.unread = this.unread.slice(shown.length);
    return shown;
  }

  file(name) {
    return this.waitFor(name, () => this.exists(name));
  }

  /** Types a line, and waits for a text or the next prompt. */
  run(line, text = PROMPT) {
    this.type(`${line}\n`);
    return this.until(text);
  }

  /** Saves a Python program as p.py. */
  python(...lines) {
    this.write(
      "p.py",
      `import curses, getpass, os, select, signal, subprocess, sys, termios, time, tty\n${lines.join("\n")}\n`,
    );
  }

  async close() {
    this.shell.kill("SIGHUP");
    this.shell.terminal.close();
    await this.shell.exited;
  }
}

const LEADERS = ["borg run --", "env BORG_RUNNER=second-borg borg run --"];

/** `work` must see the same bare and under borg, with either kind of session leader. Returns what it saw. */
export async function asBare(work, { takesKeysBack = false } = {}) {
  const seen = [];
  for (const prefix of ["env", ...LEADERS]) {
    const prompt = new Prompt();
    try {
      await prompt.open(prefix, takesKeysBack);
      seen.push(await work(prompt));
    } finally {
      await prompt.close();
    }
    expect(seen.at(-1), prefix).toEqual(seen[0]);
  }
  return seen[0];
}
