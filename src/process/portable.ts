import { spawn } from "node:child_process";
import { constants } from "node:os";
import { resolve as resolvePath } from "node:path";
import type { Readable } from "node:stream";
import { isatty } from "node:tty";
import { writeWhole } from "../support/blocking.ts";
import {
  type Command,
  type Ending,
  ended,
  INTERRUPTS,
  type Meanwhile,
  notStarted,
  type Runner,
  type Sink,
  type Sinks,
  TICKS_AFTER_MS,
} from "./child.ts";
import { inputName } from "./input.ts";
import { nodeFiles } from "./node-files.ts";
import { Screen } from "./screen.ts";

const FORWARDED: NodeJS.Signals[] = ["SIGHUP", "SIGINT", "SIGTERM", "SIGUSR2"];
/** How long output may stay open and quiet after the command has ended; a background child may hold it for good. */
const LINGER_MS = 200;
const TICK_MS = 100;

const environment = { ...process.env };

/** False when the reader has gone. */
function writeAll(fd: number, bytes: Uint8Array): boolean {
  try {
    writeWhole(fd, bytes);
    return true;
  } catch {
    return false;
  }
}

function run({ argv, file }: Command, sinks?: Sinks, meanwhile?: Meanwhile): Promise<Ending> {
  const [program = "", ...words] = argv;
  const output = sinks ? "pipe" : "inherit";
  return new Promise((resolve) => {
    let interrupted = false;
    const path = file && nodeFiles.exists(file) ? resolvePath(file) : program;
    const child = spawn(path, words, { argv0: program, stdio: ["inherit", output, output], env: environment });
    let linger: NodeJS.Timeout | undefined;
    let ticks: NodeJS.Timeout | undefined;
    const screen = isatty(1) && isatty(2) ? new Screen() : undefined;
    async function tick(): Promise<void> {
      await meanwhile?.tick((lines) => !!screen?.isFree && writeAll(2, Buffer.from(lines)));
      if (!interrupted && child.exitCode === null && !child.signalCode) ticks = setTimeout(tick, TICK_MS);
    }

    function carry(stream: Readable | null, fd: number, sink: Sink | undefined): void {
      stream?.on("data", (bytes: Buffer) => {
        sink?.push(bytes);
        screen?.push(bytes);
        if (!writeAll(fd, bytes)) stream.destroy();
        linger?.refresh();
      });
    }
    carry(child.stdout, 1, sinks?.stdout);
    carry(child.stderr, 2, sinks?.stderr);

    for (const name of FORWARDED) {
      process.on(name, () => {
        interrupted ||= INTERRUPTS.includes(constants.signals[name]);
        // Ctrl-C already reached the child through the terminal; forwarding would deliver it twice.
        if (name !== "SIGINT" || !isatty(0)) child.kill(name);
      });
    }

    child.on("spawn", () => {
      meanwhile?.started();
      if (meanwhile) ticks = setTimeout(tick, TICKS_AFTER_MS);
    });
    child.on("error", (fault: NodeJS.ErrnoException) => {
      const missing = fault.code === "ENOENT";
      const { line, ending } = notStarted(
        program,
        missing,
        missing ? "No such file or directory" : "Permission denied",
      );
      writeAll(2, Buffer.from(line));
      sinks?.stderr.push(Buffer.from(line));
      resolve(ending);
    });
    child.on("exit", (status, name) => {
      clearTimeout(ticks);
      const signal = name ? constants.signals[name] : null;
      const finish = (): void => resolve(ended(signal ? 128 + signal : (status ?? 1), signal, interrupted));
      linger = setTimeout(finish, LINGER_MS);
      child.on("close", finish);
    });
  });
}

function exit({ status, signal }: Pick<Ending, "status" | "signal">): never {
  const name = FORWARDED.find((name) => constants.signals[name] === signal);
  if (name) {
    process.removeAllListeners(name);
    process.kill(process.pid, name);
  }
  process.exit(status);
}

/** For Deno and unknown platforms. docs/limits.md lists where it is less exact than the libc runner. */
export const portableRunner: Runner = {
  files: nodeFiles,
  isTerminal: isatty,
  inputName,
  warn: (text) => void writeAll(2, Buffer.from(text)),
  setVariable(name, value) {
    if (value === undefined) delete environment[name];
    else environment[name] = value;
  },
  limitOpenFiles() {},
  run,
  become: async (command) => exit(await run(command)),
  exit,
};
