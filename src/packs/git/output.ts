import type { Format, Output } from "../format.ts";

const git: Format = {
  name: "git",
  causes: [
    { has: "CONFLICT (", line: /^CONFLICT \(/ },
    { has: "rejected]", line: /^! \[(?:remote )?rejected\]/, weight: 78 },
  ],
};

export const output: Output = {
  formats: [git],
  tags: [{ starts: "remote:", prefix: /^remote: ?/, tag: "" }],
  incidentals: [
    { has: "[rejected]", from: /(?<=\[rejected\]) +\S+ -> \S+ \((?:fetch first|non-fast-forward)\)/, to: " (behind)" },
  ],
  trailers: [
    "failed to push some refs",
    "Automatic merge failed",
    "error: could not apply",
    "Could not apply ",
    "Could not read from remote repository",
    "make sure you have the correct access",
    "and the repository exists",
  ],
  remedies: () => [
    { error: /\[rejected\]/, fix: /\bgit (?:pull|fetch|rebase|merge)\b/ },
    { error: /would be overwritten|unstaged changes/, fix: /\bgit stash(?: push| -|$)/ },
    { error: /index\.lock/, fix: /\brm .*index\.lock/ },
  ],
};
