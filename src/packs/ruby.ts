import type { Pack } from "./pack.ts";

export const ruby: Pack = {
  sources: ".rb .rake .erb .gemspec Gemfile Rakefile .ruby-version",
  routines: () => [{ commands: "bundle, bundle install", words: "--quiet --jobs=*", installs: true }],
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
