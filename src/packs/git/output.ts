import { type Format, nextLine, type Output } from "../format.ts";

const git: Format = {
  name: "git",
  causes: [
    { has: "CONFLICT (", line: /^CONFLICT \(/ },
    { has: "rejected]", line: /^! \[(?:remote )?rejected\]/, weight: 78 },
    { has: "paths are ignored", line: /^The following paths are ignored/, weight: 70 },
    // A server names the ref that it refused, and lists the rules that were broken below.
    { has: " for refs/", line: /^error: .* for refs\/\S+$/, next: /^(?:- |error: )/, say: nextLine, weight: 78 },
  ],
};

export const output: Output = {
  formats: [git],
  tags: [
    // What a server says as it refuses a push is the reason, whatever its words.
    {
      starts: "remote:",
      prefix: /^remote: (?!.*(?:\d%|, done\.|pack-reused))/,
      tag: "error",
      only: "[remote rejected]",
    },
    { starts: "remote:", prefix: /^remote: ?/, tag: "" },
  ],
  headlines: [{ has: "[remote rejected]", line: /declined|failed to update/ }],
  incidentals: [
    { has: "[remote rejected]", from: /(?<=rejected\]) +\S+ -> \S+/ },
    { has: "[rejected]", from: /(?<=\[rejected\]) +\S+ -> \S+ \((?:fetch first|non-fast-forward)\)/, to: " (behind)" },
  ],
  trailers: [
    "Failed to clone '",
    "Failed to recurse into submodule",
    "the remote end hung up unexpectedly",
    "failed to push some refs",
    "Automatic merge failed",
    "hook declined to update",
    "error: could not apply",
    "Could not apply ",
    "Could not read from remote repository",
    "make sure you have the correct access",
    "and the repository exists",
  ],
  remedies: () => [
    { error: /\[rejected\]/, fix: /\bgit (?:pull|fetch|rebase|merge)\b/ },
    { error: /would be overwritten|unstaged changes|commit or stash/, fix: /\bgit stash(?: push| -|$)/ },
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
