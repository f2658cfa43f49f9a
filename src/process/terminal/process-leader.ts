import { SIGCONT, SIGHUP, SIGTTOU } from "../child.ts";
import { inheritedDescriptors, keepOnExec, release } from "../descriptors.ts";
import { ignore, limitOpenFiles, openFilesLimit } from "../inherited.ts";
import { EINTR, errno, F_SETFD, fcntl, ioctl, libc, loadLibc, POLLIN, pipe } from "../libc.ts";
import { selfCommand } from "../self.ts";
import { launchWith, POSIX_SPAWN_SETPGROUP, spawnCommand } from "../spawn.ts";
import { showAs } from "../title.ts";
import { loadTerminalCalls, TIOCSCTTY, tty } from "./calls.ts";
import { type Launch, type Leader, receive, send, WUNTRACED } from "./leader.ts";

/** The first argument of a borg that is started as a leader. */
export const LEAD = "--lead-session";
const END_MS = 100;
const LINGER_MS = 1000;

/** A leader that is a second borg, for macOS and wherever else there is no puppet. */
export function processLeader({ command, wiring, slave, inForeground }: Launch): Leader {
  const [reports, reporter] = pipe();
  const [listener, orders] = pipe();
  keepOnExec([reporter, listener, slave]);
  const numbers = [reporter, listener, slave, Number(inForeground), openFilesLimit()].join();
  const argv = [...selfCommand(), LEAD, numbers, command.file ?? "", ...command.argv];
  const leader = spawnCommand({ argv }, wiring);
  libc.close(reporter);
  libc.close(listener);
  fcntl(slave, F_SETFD, 1);
  if ("errno" in leader) throw new Error(`no session leader: ${libc.strerror(leader.errno)}`);
  const started = receive(reports, 2);
  if (!started) throw new Error("the session leader did not start");
  const [pid = 0, failure = 0] = started;
  return {
    pid: leader.pid,
    spawned: pid ? { pid } : { errno: failure },
    group: pid,
    reports,
    proceed: (foreground, continued) => send(orders, foreground, continued),
    end() {
      libc.close(orders);
      // On macOS its end waits for unread output, so this must not wait for good.
      if (!pid || libc.kill(-pid, 0) < 0) libc.poll(Int32Array.of(reports, POLLIN), 1, END_MS);
    },
  };
}

/** All that the second borg does. */
export function lead([numbers = "", file, ...argv]: string[]): never {
  const [reporter = -1, listener = -1, slave = -1, inForeground, openFiles = 0] = numbers.split(",").map(Number);
  loadLibc();
  loadTerminalCalls();
  const inherited = inheritedDescriptors().filter((fd) => ![reporter, listener, slave].includes(fd));
  keepOnExec(inherited);
  for (const fd of [reporter, listener, slave]) fcntl(fd, F_SETFD, 1);
  limitOpenFiles(openFiles);
  tty.setsid();
  ioctl(slave, TIOCSCTTY, null);
  showAs({ argv, file });
  const spawned = spawnCommand({ argv, file }, [], launchWith(POSIX_SPAWN_SETPGROUP));
  const pid = "pid" in spawned ? spawned.pid : 0;
  if (pid && inForeground) tty.tcsetpgrp(slave, pid);
  for (const signal of [SIGHUP, SIGTTOU]) ignore(signal);
  for (const fd of inherited) libc.close(fd);
  for (const fd of [0, 1, 2]) release(fd);
  send(reporter, pid, "errno" in spawned ? spawned.errno : 0);

  const status = new Int32Array(1);
  for (let order = pid ? Int32Array.of(0, 0) : undefined; order; order = receive(listener, 2)) {
    const [foreground, continued] = order;
    if (foreground) tty.tcsetpgrp(slave, foreground);
    if (continued) libc.kill(-continued, SIGCONT);
    while (libc.waitpid(pid, status, WUNTRACED) < 0 && errno() === EINTR);
    send(reporter, status[0] ?? 0);
  }
  tty.tcsetpgrp(slave, process.pid);
  // macOS takes the terminal from everyone when the leader ends, so it stays for the command's background children.
  while (pid && libc.kill(-pid, 0) === 0) libc.poll(null, 0, LINGER_MS);
  return libc._exit(0) as never;
}
