import { SIGCONT, SIGKILL } from "../child.ts";
import { isReady, LINUX, libc, POLLIN } from "../libc.ts";
import { isStopped, type Running, WNOHANG } from "../running.ts";
import { type Launch, type Leader, receive } from "./leader.ts";
import { processLeader } from "./process-leader.ts";
import { puppetLeader } from "./puppet-leader.ts";

export function startLeader(launch: Launch): Leader {
  return (LINUX && process.env.BORG_RUNNER !== "second-borg" && puppetLeader(launch)) || processLeader(launch);
}

/** A command in a session of its own. It is in the foreground there while borg is on the real terminal. */
export class Session implements Running {
  readonly group: number;
  readonly reports: number;
  private isAwaited = true;
  private hasLeader = true;
  private ending: number | undefined;
  /** The group that gets the terminal back. A shell in the command may have given it to a job. */
  private front: number;

  constructor(
    readonly pid: number,
    private readonly leader: Leader,
    private readonly master: number,
  ) {
    this.group = this.front = leader.group;
    this.reports = leader.reports;
  }

  /** The group that the keyboard's signals are for. */
  get foreground(): number {
    const group = libc.tcgetpgrp(this.master);
    if (group > 0 && group !== this.leader.pid) this.front = group;
    return this.front;
  }

  check(): number | undefined {
    if (!this.isAwaited) this.leader.proceed(0, 0);
    this.isAwaited = true;
    const status = this.ending ?? this.takeReport();
    if (status !== undefined || libc.waitpid(this.leader.pid, null, WNOHANG) === 0) return status;
    // Someone has killed the leader, and meant the command.
    this.hasLeader = false;
    libc.kill(-this.group, SIGKILL);
    return SIGKILL;
  }

  /** A command that was not stopped keeps its place, until it stops to ask for the terminal. */
  resume(inForeground: boolean): void {
    this.takeReport();
    if (this.isAwaited) libc.kill(-this.group, SIGCONT);
    else this.leader.proceed(inForeground ? this.foreground : this.leader.pid, this.group);
    this.isAwaited = true;
  }

  end(): void {
    if (this.hasLeader) this.leader.end();
    this.hasLeader = false;
  }

  private takeReport(): number | undefined {
    const status = isReady(this.reports, POLLIN) ? receive(this.reports, 1)?.[0] : undefined;
    if (status !== undefined && isStopped(status)) this.isAwaited = false;
    else this.ending ??= status;
    return status;
  }
}
