import { type Format, firstGroup, type Output } from "../format.ts";

const docker: Format = {
  name: "docker",
  causes: [{ has: "failed to solve: ", line: /failed to solve: (?!process )(.+)/, say: firstGroup, weight: 76 }],
};

const terraform: Format = {
  name: "terraform",
  only: ".tf line ",
  // The title is one of a few dozen; the sentence below the excerpt names the subject.
  causes: [
    {
      has: "Error: ",
      line: /^Error: [A-Z][a-z]*(?: [a-z]+)+$/,
      next: /^[A-Z][a-z]* .*[a-z]/,
      within: 12,
      wrapped: true,
      say: (title, detail) => `${title.input} ${detail?.input.split(". ")[0]}`,
      is: "error",
    },
  ],
};

/** BuildKit runs stages side by side, and numbers their lines. */
function failedStage(lines: string[]): ((index: number) => boolean) | undefined {
  const stage = /(?:^|Z )#(\d+) /;
  const failed = lines.findLast((line) => line.includes(" ERROR: ") && /(?:^|Z )#\d+ ERROR: (?!.*cancel)/.test(line));
  const number = failed && stage.exec(failed)?.[1];
  return number ? (index) => (stage.exec(lines[index] ?? "")?.[1] ?? number) === number : undefined;
}

export const output: Output = {
  formats: [docker, terraform, { ...terraform, only: "│ Error: " }],
  prefixes: [
    // BuildKit repeats the end of a failed stage with only the time before each line.
    { has: ".", prefix: /^\d+\.\d{1,3}(?: |$)/, only: " > [" },
    // docker compose, foreman
    { has: " |", prefix: /^(?:\d\d:\d\d:\d\d )?[a-z][\w.-]*[-_.]\d+ +\|(?: |$)/i },
    // BuildKit
    { has: "#", prefix: /^#\d+ \d+\.\d+(?: |$)/ },
  ],
  trailers: [
    "did not complete successfully",
    "returned a non-zero code",
    "Unable to find image",
    "executor failed running",
  ],
  remedies: () => [
    {
      error: /docker (?:daemon|API)|docker\.sock/i,
      fix: /\b(?:colima|orb|podman machine) start\b|\bstart docker\b|^DOCKER_HOST=/,
    },
    {
      error: /refused|not connect|cannot reach/i,
      fix: /\b(?:docker|podman)[ -](?:compose .*\b(?:up|start)|start|run)\b/,
    },
  ],
  sections: [{ has: " ERROR: ", failed: failedStage }],
  leads: [
    { has: "daemon: ", from: /^(?:docker: )?Error response from daemon: / },
    { has: "rpc error", from: /^rpc error: code = \w+ desc = / },
    { has: "failed to solve", from: /^(?:failed to build: )?failed to solve: / },
    // klog
    { has: ".go:", from: /^[EF]\d{4} [\d:.]+ +\d+ \S+\.go:\d+\] (?:"[^"]*" err=)?/ },
  ],
  dialects: [{ has: "container name", from: /(is already in use) by container .*/, to: "$1" }],
};
