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

export const output: Output = {
  formats: [docker, terraform],
  prefixes: [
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
};
