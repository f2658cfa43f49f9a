/** Of a command that is polled for long, only the end of the output is held. */
const OUTPUT_KEPT = 256 * 1024;

/** A command that may outlast its call. Each poll gives only what it has printed since the last. */
export interface Running {
  command: string;
  cwd: string;
  start: number;
  output: string;
}

export function addOutput(running: Running, more: string): void {
  running.output = running.output.slice(-OUTPUT_KEPT) + more;
}
