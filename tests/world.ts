import { expect } from "bun:test";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";

export const ROOT = resolve(import.meta.dir, "..");
export const BINARY = join(ROOT, "dist/borg");

export const ERROR = "Error: the rates table is empty";
export const JOB = "borg run -- ./job.sh";

/** Fails with the words in `state`, unless they are `ok`, RATES is set or it is given --seed. */
const JOB_SCRIPT = `#!/bin/sh
state=$(cat "$(dirname "$0")/state")
[ "$state" = ok ] || [ -n "$RATES" ] || [ "$1" = --seed ] || { echo "Error: $state" >&2; exit 1; }
`;

/** Holds every world of this test run. */
export const scratch = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), "borg-test-")));

/** A scratch home, store and working folder, with the built binary on the PATH as `borg`. */
export class World {
  root = fs.mkdtempSync(join(scratch, "w"));
  home = join(this.root, "home");
  store = join(this.root, "store");
  cwd = join(this.root, "shop");
  bin = join(this.root, "bin");
  env = {
    PATH: `${this.bin}:${process.env.PATH}`,
    HOME: this.home,
    BORG_HOME: this.store,
    BORG_SESSION_ID: "first",
    LANG: "C.UTF-8",
    TERM: "xterm",
    PYTHONDONTWRITEBYTECODE: "1",
    GIT_CONFIG_NOSYSTEM: "1",
    GIT_AUTHOR_NAME: "test",
    GIT_AUTHOR_EMAIL: "test@example.com",
    GIT_COMMITTER_NAME: "test",
    GIT_COMMITTER_EMAIL: "test@example.com",
  };

  constructor() {
    for (const folder of [this.home, this.cwd, this.bin]) fs.mkdirSync(folder);
    fs.symlinkSync(BINARY, join(this.bin, "borg"));
  }

  /** Writes a file, from the working folder. One that starts with `#!` is executable. */
  write(name, content) {
    const path = resolve(this.cwd, name);
    fs.mkdirSync(dirname(path), { recursive: true });
    fs.writeFileSync(path, content, { mode: String(content).startsWith("#!") ? 0o755 : 0o644 });
  }

  read(name) {
    return fs.readFileSync(resolve(this.cwd, name), "utf8");
  }

  exists(name) {
    return fs.existsSync(resolve(this.cwd, name));
  }

  settings(values) {
    this.write(join(this.home, ".config/borg-scars/config.jsonc"), JSON.stringify(values));
  }

  /** Runs a bash script in the working folder. */
  sh(script, input = "") {
    const options = { cwd: this.cwd, env: this.env, stdin: Buffer.from(input), timeout: 60_000 };
    const done = Bun.spawnSync(["bash", "-c", script], options);
    return { status: done.exitCode, signal: done.signalCode, out: done.stdout.toString(), err: done.stderr.toString() };
  }

  /** Runs a script that must pass, and returns its stdout. */
  ok(script, input = "") {
    const { status, out, err } = this.sh(script, input);
    expect(status, `${script}\n${out}${err}`).toBe(0);
    return out;
  }

  json(script, input = "") {
    return JSON.parse(this.ok(script, input));
  }

  /** Runs a script that must fail, and returns the lines that borg added. */
  fails(script = JOB) {
    const { status, err } = this.sh(script);
    expect(status, `${script} should fail`).not.toBe(0);
    return (err.match(/^↳ .*/gm) ?? []).join("\n");
  }

  /** Runs a script on a pseudo-terminal. Each `[text, keys]` is typed once that text has been shown. */
  async terminal(script, dialogue = []) {
    const left = [...dialogue];
    let shown = "";
    let seen = 0;
    const closed = Promise.withResolvers();
    const child = Bun.spawn(["bash", "-c", script], {
      cwd: this.cwd,
      env: this.env,
      timeout: 30_000,
      killSignal: "SIGKILL",
      terminal: {
        cols: 100,
        rows: 30,
        exit: closed.resolve,
        data(terminal, bytes) {
          shown += Buffer.from(bytes).toString();
          while (left.length > 0 && shown.includes(left[0][0], seen)) {
            const [text, keys] = left.shift();
            seen = shown.indexOf(text, seen) + text.length;
            terminal.write(keys);
          }
        },
      },
    });
    const status = await child.exited;
    await Promise.race([closed.promise, Bun.sleep(1000)]);
    child.terminal.close();
    return { status, shown };
  }

  /** Every byte that borg has written under its store. */
  stored() {
    const files = fs.existsSync(this.store) ? fs.readdirSync(this.store, { recursive: true, withFileTypes: true }) : [];
    return files.flatMap((file) => (file.isFile() ? this.read(join(file.parentPath, file.name)) : [])).join("\n");
  }
}

/** A world whose working folder is a git repository in which `./job.sh` fails. */
export class Repository extends World {
  constructor() {
    super();
    this.write("job.sh", JOB_SCRIPT);
    this.write(".gitignore", ".env\n");
    this.state("the rates table is empty");
    this.ok("git init -q -b main");
    this.commit();
  }

  commit() {
    this.ok("git add -A && git commit -q --allow-empty -m work");
  }

  state(words) {
    this.write("state", `${words}\n`);
  }

  /** Fails with this error, fixes it by editing `state`, and brings the error back. */
  teach(words = "the rates table is empty") {
    this.state(words);
    this.fails();
    this.state("ok");
    this.ok(JOB);
    this.state(words);
  }

  records() {
    return this.json("borg list --json");
  }

  scars() {
    return this.records().filter(({ kind }) => kind === "scar");
  }

  /** The only scar. */
  scar() {
    const scars = this.scars();
    expect(scars).toHaveLength(1);
    return scars[0];
  }
}
