import { mkdirSync, mkdtempSync, readdirSync, readFileSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { JOURNAL_LIMIT, paths } from "../src/store/layout.ts";
import type { Trial } from "./timing.ts";

const JOB = '#!/bin/sh\n[ "$1" = --seed ] || { echo "Error: the rates table is empty" >&2; exit 1; }\n';

/** A repository and a store of its own, in which the error of `./job.sh` has a scar. */
export class Scene {
  readonly root: string;
  readonly cwd: string;
  readonly store: string;
  readonly env: Record<string, string>;

  constructor(
    scratch: string,
    readonly binary: string,
  ) {
    this.root = mkdtempSync(`${scratch}/scene-`);
    this.cwd = `${this.root}/shop`;
    this.store = `${this.root}/store`;
    this.env = {
      PATH: process.env.PATH ?? "",
      HOME: this.root,
      BORG_HOME: this.store,
      BORG_SESSION_ID: "bench",
    };
    this.write("job.sh", JOB);
    this.sh("chmod +x job.sh; git init -q");
    this.commit();
    this.sh('"$0" run ./job.sh; "$0" run ./job.sh --seed');
  }

  write(path: string, text: string): void {
    mkdirSync(dirname(resolve(this.cwd, path)), { recursive: true });
    writeFileSync(resolve(this.cwd, path), text);
  }

  /** Runs a script in which `$0` is the binary. */
  sh(script: string): void {
    const { success, stderr } = Bun.spawnSync(["sh", "-c", script, this.binary], { cwd: this.cwd, env: this.env });
    if (!success) throw new Error(`${script}: ${stderr}`);
  }

  commit(): void {
    this.sh("git add -A; git -c user.name=bench -c user.email=bench@example.com -c gc.auto=0 commit -qm files");
  }

  withFiles(count: number, tracked: boolean): this {
    for (let n = 0; n < count; n++) this.write(`part${n % 300}/${n}.txt`, `${n}\n`);
    // git rereads files that are as new as its index.
    Bun.sleepSync(1100);
    if (tracked) this.commit();
    return this;
  }

  withScars(count: number): this {
    const name = (n: number): string => n.toString(26).replace(/\d/g, (digit) => "qrstuvwxyz"[Number(digit)] ?? "");
    const scars = Array.from({ length: count - 1 }, (_, n) =>
      JSON.stringify({ kind: "scar", error_line: `KeyError: 'rate_${name(n)}'`, fix_edits: ["src/rates.py"], ms: 1 }),
    );
    this.write("../.config/borg-scars/config.jsonc", `{"maxRecords": ${2 * count}}`);
    this.write("../scars.jsonl", scars.join("\n"));
    this.sh(`"$0" import ../scars.jsonl`);
    return this;
  }

  /** Copies the memory to other repositories, until the store holds this many times its records. */
  withCopiesOfMemory(times: number): this {
    const folder = paths.memories(this.store);
    const lines = readFileSync(`${folder}/${readdirSync(folder)[0]}`, "utf8").split(/(?<=\n)/);
    for (let n = 1; n < times; n++)
      writeFileSync(paths.memory(this.store, `copy${n}`), lines.slice(0, (times - n) * lines.length).join(""));
    return this;
  }

  withHint(): this {
    this.sh('! "$0" run ./job.sh');
    return this;
  }

  /** Leaves copies of one failure open. */
  withOpenFailures(count: number): this {
    this.write("../other.sh", "echo 'Error: no taxes' >&2; exit 1\n");
    this.sh('! "$0" run sh ../other.sh');
    const folder = paths.open(this.store, readdirSync(paths.allOpen(this.store))[0] ?? "");
    const original = `${folder}/${readdirSync(folder)[0]}`;
    const { mtime } = statSync(original);
    for (let n = 1; n < count; n++) {
      writeFileSync(`${folder}/${n}.json`, readFileSync(original));
      utimesSync(`${folder}/${n}.json`, mtime, mtime);
    }
    return this;
  }

  /** Fills the journal with copies of its runs, an hour older. */
  withJournal(bytes: number): this {
    const text = readFileSync(paths.journal(this.store), "utf8");
    const older = text.replace(/"ms":(\d+)/g, (_, ms) => `"ms":${Number(ms) - 3_600_000}`);
    this.writeJournal(older.repeat(bytes / older.length) + text);
    return this;
  }

  /** The newer file is left some room, so that no trial starts it afresh. */
  private writeJournal(text: string): void {
    const split = text.lastIndexOf("\n", text.length - 0.95 * JOURNAL_LIMIT) + 1;
    writeFileSync(paths.olderJournal(this.store), text.slice(0, split));
    writeFileSync(paths.journal(this.store), text.slice(split));
  }

  peakMb(...words: string[]): number {
    // A child's peak starts at its parent's size, so the parent must be a small one.
    const argv = ["/usr/bin/time", process.platform === "darwin" ? "-l" : "-v", this.binary, ...words];
    const report = Bun.spawnSync(argv, { cwd: this.cwd, env: this.env, stdout: "ignore" }).stderr.toString();
    const [, kilobytes, bytes] = /resident set size \(kbytes\): (\d+)|(\d+) +maximum resident/.exec(report) ?? [];
    return (kilobytes ? Number(kilobytes) * 1024 : Number(bytes)) / 1024 / 1024;
  }

  /** The time to a command's exit. */
  timed(argv: string[], input?: () => string): Trial {
    return async () => {
      const stdin = input ? Buffer.from(input()) : "ignore";
      const start = performance.now();
      // As for a hint, which can only be awaited, so that both sides of a ratio pay the same for it.
      await Bun.spawn(argv, { cwd: this.cwd, env: this.env, stdio: [stdin, "ignore", "ignore"] }).exited;
      return performance.now() - start;
    };
  }

  wrapped(...argv: string[]): Trial {
    return this.timed([this.binary, "run", "--", ...argv]);
  }

  /** The time until the failing job's hint is on stderr. */
  untilHint(): Trial {
    return async () => {
      const start = performance.now();
      const child = Bun.spawn([this.binary, "run", "./job.sh"], { cwd: this.cwd, env: this.env, stderr: "pipe" });
      let ms: number | undefined;
      for await (const bytes of child.stderr)
        if (Buffer.from(bytes).includes(" scar: ")) ms = performance.now() - start;
      await child.exited;
      if (ms === undefined) throw new Error("the known error got no hint");
      return ms;
    };
  }

  /** A failure that is not open yet, and so needs git. */
  newFailure(): Trial {
    return async () => {
      const ms = await this.wrapped("./job.sh")();
      await this.wrapped("./job.sh", "--seed")();
      return ms;
    };
  }

  /** The pass that learns, after a failure that is not timed. */
  learning(): Trial {
    return async () => {
      await this.wrapped("./job.sh")();
      return this.wrapped("./job.sh", "--seed")();
    };
  }

  /** The same, after this many bytes of steps that all differ. */
  learningAfterSteps(bytes: number): Trial {
    return async () => {
      this.writeJournal("");
      this.sh('! "$0" run ./job.sh; "$0" run touch ../step');
      const [failure = "", step = ""] = readFileSync(paths.journal(this.store), "utf8").split(/(?<=\n)/);
      const steps = Array.from({ length: bytes / step.length }, (_, n) => step.replace("../step", `../step${n}`));
      this.writeJournal(failure + steps.join("") + step);
      return this.wrapped("./job.sh", "--seed")();
    };
  }

  /** An agent's hook, each time in a new session, so that nothing has been told yet. */
  hook(event: Record<string, unknown>): Trial {
    const common = { cwd: this.cwd, tool_name: "Bash" };
    return this.timed([this.binary, "hook", "claude"], () =>
      JSON.stringify({ ...common, session_id: crypto.randomUUID(), ...event }),
    );
  }
}
