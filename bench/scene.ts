import { appendFileSync, mkdirSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import type { Trial } from "./timing.ts";

const JOB = '#!/bin/sh\n[ "$1" = --seed ] || { echo "Error: the rates table is empty" >&2; exit 1; }\n';

/** A repository and a store of its own, in which the error of `./job.sh` has a scar. */
export class Scene {
  readonly root: string;
  readonly cwd: string;
  readonly env: Record<string, string>;

  constructor(
    scratch: string,
    readonly binary: string,
  ) {
    this.root = mkdtempSync(`${scratch}/scene-`);
    this.cwd = `${this.root}/shop`;
    this.env = {
      PATH: process.env.PATH ?? "",
      HOME: this.root,
      BORG_HOME: `${this.root}/store`,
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
    this.write("../.config/borg-scars/config.jsonc", `{"maxRecords": ${count}}`);
    this.write("../scars.jsonl", scars.join("\n"));
    this.sh(`"$0" import ../scars.jsonl; rm -r ../.config`);
    return this;
  }

  /** Fills the journal with copies of its runs, an hour older. */
  withJournal(bytes: number): this {
    const path = `${this.env.BORG_HOME}/journal/runs.jsonl`;
    const text = readFileSync(path, "utf8");
    const older = text.replace(/"ms":(\d+)/g, (_, ms) => `"ms":${Number(ms) - 3_600_000}`);
    writeFileSync(path, older.repeat(bytes / older.length));
    appendFileSync(path, text);
    return this;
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

  /** An agent's hook, each time in a new session, so that nothing has been told yet. */
  hook(event: Record<string, unknown>): Trial {
    const common = { cwd: this.cwd, tool_name: "Bash" };
    return this.timed([this.binary, "hook", "claude"], () =>
      JSON.stringify({ ...common, session_id: crypto.randomUUID(), ...event }),
    );
  }
}
