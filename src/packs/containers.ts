import type { Pack } from "./pack.ts";

export const containers: Pack = {
  sources: "Dockerfile Containerfile .dockerignore",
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
