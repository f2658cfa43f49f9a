import { closeSync, openSync, readdirSync, readFileSync, readlinkSync, readSync } from "node:fs";

// `restart_syscall` stands for a `poll` that was interrupted, and has its arguments.
const POLLS = process.arch === "x64" ? [7, 271, 219] : [73, 128];
const SELECTS = process.arch === "x64" ? [23, 270] : [72];
const POLLIN = 1;
const MOST_DESCRIPTORS = 1024;
const EPOLL_ENTRY = /^tfd:\s*(\d+) events:\s*([0-9a-f]+)/gm;

/** Processes come and go during the search, and some are not ours to look at. */
function orNone<T>(look: () => T[]): T[] {
  try {
    return look();
  } catch {
    return [];
  }
}

function memoryOf(task: string, address: string, length: number): Buffer {
  const bytes = Buffer.alloc(length);
  const memory = openSync(`${task}/mem`, "r");
  try {
    readSync(memory, bytes, 0, length, BigInt(address));
  } finally {
    closeSync(memory);
  }
  return bytes;
}

/** The descriptors whose input a thread is waiting for in `poll` or `select`. */
function awaitedBy(task: string): number[] {
  const [call, first = "0", second = "0"] = readFileSync(`${task}/syscall`, "latin1").split(" ");
  const upTo = (count: string): number[] => [...Array(Math.min(Number(count), MOST_DESCRIPTORS)).keys()];
  if (POLLS.includes(Number(call))) {
    const entries = memoryOf(task, first, upTo(second).length * 8);
    return upTo(second).flatMap((at) => (entries.readInt16LE(at * 8 + 4) & POLLIN ? entries.readInt32LE(at * 8) : []));
  }
  if (!SELECTS.includes(Number(call))) return [];
  const set = memoryOf(task, second, MOST_DESCRIPTORS / 8);
  return upTo(first).filter((fd) => (set[fd >> 3] ?? 0) & (1 << (fd & 7)));
}

function inEpoll(info: string): number[] {
  const entries = [...readFileSync(info, "latin1").matchAll(EPOLL_ENTRY)];
  return entries.flatMap(([, fd, events = ""]) => (Number.parseInt(events, 16) & POLLIN ? Number(fd) : []));
}

/** Whether a process or one of its descendants waits for this terminal's input in `poll`, `select` or `epoll`. */
export function isPolled(terminal: string, pid: number): boolean {
  const root = `/proc/${pid}`;
  const tasks = orNone(() => readdirSync(`${root}/task`)).map((id) => `${root}/task/${id}`);
  const linkOf = (fd: number | string): string => orNone(() => [readlinkSync(`${root}/fd/${fd}`)])[0] ?? "";
  const epolls = orNone(() => readdirSync(`${root}/fd`)).filter((fd) => linkOf(fd) === "anon_inode:[eventpoll]");
  const awaited = [
    ...tasks.flatMap((task) => orNone(() => awaitedBy(task))),
    ...epolls.flatMap((fd) => orNone(() => inEpoll(`${root}/fdinfo/${fd}`))),
  ];
  if (awaited.some((fd) => [terminal, "/dev/tty"].includes(linkOf(fd)))) return true;
  const children = tasks.flatMap((task) =>
    orNone(() => readFileSync(`${task}/children`, "latin1").match(/\d+/g) ?? []),
  );
  return children.some((child) => isPolled(terminal, Number(child)));
}
