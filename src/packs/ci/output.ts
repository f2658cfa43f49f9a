import type { Output } from "../format.ts";

export const output: Output = {
  prefixes: [
    // GitHub Actions (also by `gh run view --log`), Jenkins, GitLab, `docker logs -t`
    { has: "Z", prefix: /^(?:[^\t]+\t[^\t]+\t)?\[?\d{4}-\d\d-\d\dT[\d:.]+Z\]?(?: \d\d[OE]\+?)?(?: |$)/ },
  ],
  tags: [
    { starts: "##[", prefix: /^##\[error\]/, tag: "error" },
    { starts: "::error", prefix: /^::error(?: [^:]*)?::/, tag: "error" },
  ],
};
