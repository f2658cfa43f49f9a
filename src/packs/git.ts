import type { Pack } from "./pack.ts";

export const git: Pack = {
  sources: ".gitignore .gitattributes",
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
