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
    "Failed to clone '",
    "Failed to recurse into submodule",
    "the remote end hung up unexpectedly",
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
  dialects: [
    { has: "Permission denied (", from: /^\S+@\S+: (?=Permission denied \()/ },
    // A client that does not trust its network's certificates fails for every repository.
    { has: "unable to access '", from: /unable to access '[^']*': (?=SSL certificate|server certificate)/ },
    {
      has: "unable to access '",
      from: /(unable to access '\w+:\/\/[^/']+)[^']*(': (?:Could not resolve|Failed to connect))/,
      to: "$1$2",
    },
  ],
};
