import { SIGCONT } from "../child.ts";
import { errnoAddress, ffi, libc, pipe } from "../libc.ts";
import { reap } from "../running.ts";
import { POSIX_SPAWN_SETPGROUP, type SpawnCall, type Spawned, setSpawnFlags, spawnCommand } from "../spawn.ts";
import { TIOCSCTTY, TIOCSPGRP, tty } from "./calls.ts";
import { type Launch, type Leader, receive, WUNTRACED } from "./leader.ts";
import { addressOf, block, newStack, Puppet } from "./puppet.ts";

const POSIX_SPAWN_SETSIGMASK = 8;
const CLONE_VM_VFORK_PARENT_SETTID = 0x100 | 0x4000 | 0x100000;
const WCLONE = 0x80000000;
const ADD_FOREGROUND = "posix_spawn_file_actions_addtcsetpgrp_np";
/** Where glibc's `posix_spawnattr_t` has the process group. */
const GROUP_OFFSET = 4;

/** Keeps from the collector what the puppet knows only by its address. */
const inUse: SpawnCall[] = [];

/** A leader that costs next to nothing, on Linux. Undefined if it cannot be had. */
export function puppetLeader({ command, wiring, slave, inForeground }: Launch): Leader | undefined {
  const puppet = new Puppet();
  const [reports, reporter] = pipe();
  // Three integers: the command's pid, why it did not start, and its wait status.
  const pid = block();
  const failure = pid + 4;
  const status = pid + 8;
  tty.memcpy(pid, new Int32Array(3), 12);
  let group = 0;
  puppet.call("setsid");
  puppet.call("ioctl", slave, TIOCSCTTY);

  function launch(call: SpawnCall): Spawned {
    inUse.push(call);
    setSpawnFlags(call.attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);
    tty.posix_spawnattr_setsigmask(call.attributes, puppet.mask);
    const actions = ffi.ptr(call.actions);
    const attributes = ffi.ptr(call.attributes);
    const leadsGroup = libc.getpgrp() === process.pid;
    // Before glibc 2.35 the command gets the terminal a moment after its start, and is continued if that stops it.
    const isLate = leadsGroup && !addressOf(ADD_FOREGROUND);
    if (!leadsGroup) {
      // In a script the command would lead no group, and so could call `setsid`. A process that ends at once founds one.
      const founder = attributes + GROUP_OFFSET;
      puppet.call("clone", addressOf("setpgrp"), newStack(), CLONE_VM_VFORK_PARENT_SETTID, 0, founder);
      if (inForeground) puppet.call("ioctl", slave, TIOCSPGRP, founder);
    } else if (inForeground && !isLate) puppet.call(ADD_FOREGROUND, actions, slave);
    puppet.call("posix_spawnp", pid, call.file, actions, attributes, ffi.ptr(call.words), call.environment);
    puppet.call("memcpy", failure, errnoAddress, 4);
    if (inForeground && isLate) puppet.call("ioctl", slave, TIOCSPGRP, pid);
    if (!leadsGroup) puppet.call("waitpid", -1, 0, WCLONE);
    puppet.call("write", reporter, pid, 8);
    puppet.go();
    const [started = 0, errno = 0] = (puppet.pid > 0 && receive(reports, 2)) || [];
    group = ffi.read.i32(attributes, GROUP_OFFSET) || started;
    return started ? { pid: started } : { errno };
  }

  function proceed(foreground: number, continued: number): void {
    if (foreground) puppet.call("tcsetpgrp", slave, foreground);
    if (continued) puppet.call("kill", -continued, SIGCONT);
    puppet.call("waitpid", -1, status, WUNTRACED);
    puppet.call("write", reporter, status, 4);
    puppet.go();
  }

  function end(): void {
    puppet.call("tcsetpgrp", slave, puppet.pid);
    puppet.call("_exit");
    puppet.go();
    reap(puppet.pid);
  }

  const spawned = spawnCommand(command, wiring, launch);
  if (puppet.pid < 0) return undefined;
  if ("pid" in spawned) proceed(0, 0);
  return { pid: puppet.pid, spawned, group, reports, proceed, end };
}
