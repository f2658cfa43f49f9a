const LONGEST_LINE = 4096;
const START_MS = 1000;
/** Places in the shared state. */
const [TURN, VALUE] = [0, 1];
const [IDLE, ASKED] = [1, 2];

const SEARCHER = `
const { source, state, line } = require("node:worker_threads").workerData;
const pattern = new RegExp(source);
for (;;) {
  Atomics.store(state, ${TURN}, ${IDLE});
  Atomics.notify(state, ${TURN});
  while (Atomics.load(state, ${TURN}) === ${IDLE}) Atomics.wait(state, ${TURN}, ${IDLE});
  state[${VALUE}] = String.fromCharCode(...line.subarray(0, state[${VALUE}])).search(pattern);
}`;

/** Searches in another thread, because nothing interrupts a regular expression. After one timeout it finds nothing. */
export function stoppableSearch(source: string): (text: string, limitMs: number) => number {
  const state = new Int32Array(new SharedArrayBuffer(8));
  const line = new Uint16Array(new SharedArrayBuffer(2 * LONGEST_LINE));
  const { Worker } = process.getBuiltinModule("node:worker_threads");
  new Worker(SEARCHER, { eval: true, workerData: { source, state, line } }).unref();

  function awaitIdle(limitMs: number): boolean {
    const deadline = performance.now() + limitMs;
    for (let turn = Atomics.load(state, TURN); turn !== IDLE; turn = Atomics.load(state, TURN))
      if (Atomics.wait(state, TURN, turn, deadline - performance.now()) === "timed-out") return false;
    return true;
  }

  let answers = awaitIdle(START_MS);
  return (text, limitMs) => {
    if (!answers) return -1;
    const length = Math.min(text.length, LONGEST_LINE);
    for (let at = 0; at < length; at++) line[at] = text.charCodeAt(at);
    state[VALUE] = length;
    Atomics.store(state, TURN, ASKED);
    Atomics.notify(state, TURN);
    answers = awaitIdle(limitMs);
    return answers ? (state[VALUE] ?? -1) : -1;
  };
}
