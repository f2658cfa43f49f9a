import {
  type Command,
  type Ending,
  type Interject,
  isStop,
  type Meanwhile,
  notStarted,
  type Runner,
  type Sinks,
} from "./child.ts";
import { inheritedDescriptors, keepOnExec, linkOf, release } from "./descriptors.ts";
import { exitAs } from "./exit.ts";
import { limitOpenFiles, setVariable } from "./inherited.ts";
import { isReady, libc, loadLibc, POLLHUP, POLLIN } from "./libc.ts";
import { libcFiles, writeAll } from "./libc-files.ts";
import { connectOutputs, type Outputs } from "./outputs.ts";
import { deliver, relay } from "./relay.ts";
import { isStopped, ownChild, type Running } from "./running.ts";
import { Signals, yieldToSignals } from "./signals.ts";
import { ENOENT, exec, spawnCommand } from "./spawn.ts";
import { showAs } from "./title.ts";

const UNOBSERVED_TICK_MS = 50;

function warn(text: string): void {
  writeAll(2, Buffer.from(text));
}

function reportNotStarted(argv: string[], code: number, sinks?: Sinks): Ending {
  const { line, ending } = notStarted(argv[0] ?? "", code === ENOENT, String(libc.strerror(code)));
  warn(line);
  sinks?.stderr.push(Buffer.from(line));
  return ending;
}

/** The way out of a fault in the relay: `cat` takes the output, and borg only waits. */
function waitUnobserved(running: Running, { channels, terminal }: Outputs): number {
  terminal?.release();
  for (const channel of channels) channel.handOver();
  for (;;) {
    const status = running.check();
    if (status !== undefined && !isStopped(status)) return status;
    libc.poll(null, 0, UNOBSERVED_TICK_MS);
  }
}

function start(command: Command, { terminal, wiring }: Outputs): Running | { errno: number } {
  showAs(command);
  if (terminal) return terminal.start(command, wiring);
  const spawned = spawnCommand(command, wiring);
  return "pid" in spawned ? ownChild(spawned.pid) : spawned;
}

/** Passes on the rest of the output, and leaves to a `cat` what background children may add. */
async function finish(running: Running, { channels }: Outputs, signals: Signals, killed: boolean): Promise<void> {
  for (const channel of channels) {
    if (channel.open) await deliver(channel, signals, killed);
    if (channel.terminal) {
      channel.terminal.release();
      running.end();
      // Only now can the terminal say that nobody else has it open.
      channel.terminal.detach();
      if (channel.open) await deliver(channel, signals, killed);
    }
    channel.handOver();
  }
}

export function nativeRunner(onFault: (fault: unknown) => void): Runner {
  loadLibc();
  const inherited = inheritedDescriptors();
  keepOnExec(inherited);
  let input = "";

  async function become(command: Command): Promise<never> {
    return exitAs(reportNotStarted(command.argv, exec(command)));
  }

  async function run(command: Command, sinks: Sinks, meanwhile: Meanwhile): Promise<Ending> {
    let outputs: Outputs;
    let signals: Signals;
    let running: ReturnType<typeof start>;
    try {
      if (!libc.isatty(0)) input = linkOf("/proc/self/fd/0") ?? (await import("./input.ts")).inputName();
      // A pipe that is empty and closed gives nothing that a rerun would lack.
      if (input.startsWith("pipe:") && isReady(0, POLLHUP, POLLIN) && !isReady(0, POLLIN)) input = "";
      outputs = await connectOutputs(sinks, inherited);
      signals = new Signals(outputs.terminal);
      running = start(command, outputs);
    } catch (fault) {
      onFault(fault);
      return become(command);
    }
    // Copies held by borg would hide from the other ends that the command has closed its own.
    for (const fd of inherited.concat(outputs.childEnds)) libc.close(fd);
    if (!libc.isatty(0)) release(0);
    if ("errno" in running) return reportNotStarted(command.argv, running.errno, sinks);

    signals.adopt(running);
    await meanwhile.started();
    // With a stream in a pipe, its reader may be in the middle of a line.
    const [only, other] = outputs.channels;
    const interject: Interject = (lines) => !other && only?.destination === 2 && only.interject(lines);
    const waited = await relay(running, outputs, signals, () => meanwhile.tick(interject)).catch((fault: unknown) => {
      onFault(fault);
      signals.interrupted = true;
      return waitUnobserved(running, outputs);
    });
    signals.release();
    const signal = waited & 0x7f || null;
    await finish(running, outputs, signals, signal !== null);

    return {
      status: signal ? 128 + signal : waited >> 8,
      signal,
      hostedShell: !!outputs.terminal?.hasHostedJobs,
      async wasInterrupted() {
        // The handler of a signal that came with the command's end has yet to run.
        await yieldToSignals();
        return signals.interrupted || isStop(signal);
      },
      collect() {
        for (const readBack of outputs.readBacks) readBack();
      },
    };
  }

  return {
    files: libcFiles,
    isTerminal: (fd) => libc.isatty(fd) === 1,
    inputName: () => input,
    warn,
    setVariable,
    limitOpenFiles,
    run,
    become,
    exit: exitAs,
  };
}
