import type { Output } from "../format.ts";

const STEP_START = /##\[group\]Run |Z Post job cleanup\.$/;

/** A job's first step that failed, without the script and settings that are echoed at its start. */
function failedStep(lines: string[]): ((index: number) => boolean) | undefined {
  const at = (part: string): number => lines.findIndex((line) => line.includes(part));
  const failure = [at("##[error]Process completed"), at("##[error]")].find((index) => index >= 0) ?? -1;
  const start = lines.findLastIndex((line, index) => index < failure && STEP_START.test(line));
  if (start < 0) return undefined;
  const next = lines.findIndex((line, index) => index > failure && STEP_START.test(line));
  const echoEnd = lines.findIndex((line, index) => index > start && index < failure && line.endsWith("##[endgroup]"));
  return (index) => index > Math.max(start, echoEnd) && (next < 0 || index < next);
}

export const output: Output = {
  prefixes: [
    // GitHub Actions (also by `gh run view --log`), Jenkins, GitLab, `docker logs -t`
    { has: "Z", prefix: /^(?:[^\t]+\t[^\t]+\t)?\[?\d{4}-\d\d-\d\dT[\d:.]+Z\]?(?: \d\d[OE]\+?)?(?: |$)/ },
  ],
  tags: [
    { starts: "##[", prefix: /^##\[error\]/, tag: "error" },
    { starts: "::error", prefix: /^::error(?: [^:]*)?::/, tag: "error" },
  ],
  sections: [{ has: "##[error]", failed: failedStep }],
  trailers: [
    "Process completed with exit code",
    "The operation was canceled",
    "ERROR: Job failed: ",
    "Exited with code exit status",
    "script returned exit code",
    "##[group]",
    "##[endgroup]",
    "Cleaning up project directory",
  ],
  leads: [
    // The labels of a job's lines: `[pull:L6:0s]`
    { has: "] ", from: /^\[[\w-]+(?::\w*\d\w*)+\] / },
  ],
};
