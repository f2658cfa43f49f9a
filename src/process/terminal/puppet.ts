import type { Pointer } from "bun:ffi";
import { SIGKILL } from "../child.ts";
import { libc, pipe, RTLD_DEFAULT } from "../libc.ts";
import { tty } from "./calls.ts";

const CLONE_VM_FILES_SIGCHLD = 0x100 | 0x400 | 17;
const PR_SET_PDEATHSIG = 1;
const SIG_SETMASK = 2;
/** A `ucontext_t` takes the start of its block, and its stack the rest. */
const BLOCK = 64 * 1024;
const CONTEXT = 8 * 1024;
const WORD = 2 ** 32;

export function addressOf(name: string): Pointer {
  return libc.dlsym(RTLD_DEFAULT, name) as Pointer;
}

/** Memory that the collector neither moves nor frees. */
export function block(): Pointer {
  const memory = tty.malloc(BLOCK);
  if (!memory) throw new Error("malloc: out of memory");
  return memory as Pointer;
}

export function newStack(): Pointer {
  return (block() + BLOCK) as Pointer;
}

/**
 * A second process that makes calls to libc for this one, on Linux with glibc. JavaScript cannot go on after a
 * `fork`, and starting borg again takes 5 ms. This process shares borg's memory and descriptors instead, and runs no
 * code but libc's: each call is a `ucontext` that links to the next, and the last one waits for more. It blocks every
 * signal, and dies with borg.
 */
export class Puppet {
  /** 0 before the first `go`. Negative where `clone` is refused, as under some emulators. */
  pid = 0;
  /** The signals that borg blocks. */
  readonly mask = new Uint8Array(128);
  private readonly all = new Uint8Array(128).fill(255);
  private readonly fields = new Uint32Array(8);
  private readonly bell = pipe();
  private readonly first = block();
  private next = this.first;

  constructor() {
    this.call("prctl", PR_SET_PDEATHSIG, SIGKILL);
  }

  /** Adds a call of a function, with up to six integers or addresses. Its result is lost. */
  call(name: string, a = 0, b = 0, c = 0, d = 0, e = 0, f = 0): void {
    const { next: context, fields } = this;
    this.next = block();
    // A context takes its signal mask from the thread that makes it.
    tty.sigprocmask(SIG_SETMASK, this.all, this.mask);
    tty.getcontext(context);
    tty.sigprocmask(SIG_SETMASK, this.mask, null);
    // `uc_link`, then `uc_stack`: its start, flags and size. Each has two words.
    fields[0] = this.next % WORD;
    fields[1] = this.next / WORD;
    fields[2] = (context + CONTEXT) % WORD;
    fields[3] = (context + CONTEXT) / WORD;
    fields[6] = BLOCK - CONTEXT;
    tty.memcpy((context + 8) as Pointer, fields, fields.byteLength);
    tty.makecontext(context, addressOf(name), 6, a, b, c, d, e, f);
  }

  /** Has the calls made that were added since the last time. It does not wait for them. */
  go(): void {
    // The byte lands in a context that has been used.
    this.call("read", this.bell[0], this.first, 1);
    if (this.pid) libc.write(this.bell[1], "!", 1);
    else {
      tty.sigprocmask(SIG_SETMASK, this.all, null);
      this.pid = tty.clone(addressOf("setcontext"), newStack(), CLONE_VM_FILES_SIGCHLD, this.first);
      tty.sigprocmask(SIG_SETMASK, this.mask, null);
    }
  }
}
