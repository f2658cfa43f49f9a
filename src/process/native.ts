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
import { inheritedDescriptors, keepOnExec, release } from "./descriptors.ts";
import { EINTR, errno, libc, loadLibc } from "./libc.ts";
import { libcFiles, writeAll } from "./libc-files.ts";
import { connectOutputs, type Outputs } from "./outputs.ts";
import { deliver, relay, yieldToSignals } from "./relay.ts";
import { exitAs, Signals } from "./signals.ts";
import { ENOENT, exec, limitOpenFiles, setVariable, spawnCommand } from "./spawn.ts";
import { showAs } from "./title.ts";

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
function waitUnobserved(child: number, { channels }: Outputs): number {
  for (const channel of channels) channel.handOver();
  const status = new Int32Array(1);
  while (libc.waitpid(child, status, 0) < 0 && errno() === EINTR);
  return status[0] ?? 0;
}

export function nativeRunner(onFault: (fault: unknown) => void): Runner {
  loadLibc();
  const inherited = inheritedDescriptors();
  keepOnExec(inherited);

  async function become(command: Command): Promise<never> {
    return exitAs(reportNotStarted(command.argv, exec(command)));
  }

  async function run(command: Command, sinks: Sinks, meanwhile: Meanwhile): Promise<Ending> {
    const { argv } = command;
    const outputs = await connectOutputs(sinks).catch((fault: unknown) => {
      onFault(fault);
      return become(command);
    });
    const signals = new Signals();
    const spawned = spawnCommand(command, outputs.wiring, () => showAs(command));
    // Copies held by borg would hide from the other ends that the command has closed its own.
    for (const fd of inherited.concat(outputs.childEnds)) libc.close(fd);
    if (!libc.isatty(0)) release(0);
    if ("errno" in spawned) return reportNotStarted(argv, spawned.errno, sinks);

    signals.adopt(spawned.pid);
    await meanwhile.started();
    // With a stream in a pipe, its reader may be in the middle of a line.
    const [only, other] = outputs.channels;
    const interject: Interject = (lines) => !other && only?.destination === 2 && only.interject(lines);
    const waited = await relay(spawned.pid, outputs.channels, signals, () => meanwhile.tick(interject)).catch(
      (fault: unknown) => {
        onFault(fault);
        signals.interrupted = true;
        return waitUnobserved(spawned.pid, outputs);
      },
    );
    signals.release();
    const signal = waited & 0x7f || null;
    for (const channel of outputs.channels) if (channel.open) await deliver(channel, signals, signal !== null);

    return {
      status: signal ? 128 + signal : waited >> 8,
      signal,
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
    warn,
    setVariable,
    limitOpenFiles,
    run,
    become,
    exit: exitAs,
  };
}
