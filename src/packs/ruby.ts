import type { Pack } from "./pack.ts";

export const ruby: Pack = {
  trailers: [
    // ruby
    "rake aborted!",
    "Tasks: TOP",
    "See full trace by running",
    // rspec
    "Failure/Error:",
    "An error occurred while loading",
    "occurred outside of examples",
    "No examples found",
  ],
  remedies: () => [
    {
      error: /cannot load such file|Could not find .*gem|GemNotFound|already activated/,
      fix: /\b(?:bundle|gem) (?:install|add|exec)\b|^bundle$/,
    },
  ],
  lockfiles: ["Gemfile.lock"],
};
