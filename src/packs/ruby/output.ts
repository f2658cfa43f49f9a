import { type Format, nextLine, type Output } from "../format.ts";

const ruby: Format = {
  name: "ruby",
  causes: [
    // An exception's causes are printed after it, the root last.
    { has: ":in ", line: /^(?!from )\S+:\d+:in [`'].*\([A-Z][\w:]+\)$/, fatal: true },
    { has: ":in ", line: /^(?!from )\S+:\d+:in [`'][^']*': ./, weight: 84 },
    // Rails prints this in place of the exception.
    { has: "Migrations are pending", line: /^Migrations are pending\./, weight: 84 },
  ],
};

const minitest: Format = {
  name: "minitest",
  causes: [{ has: "]:", line: /^\S+#\S+ \[\S+:\d+\]:$/, next: /./, within: 1, say: nextLine, is: "assertion" }],
  failedTests: [{ has: "#test_", line: /^(\S+#test_.+?)(?: \[\S+:\d+\])?:$/, message: "error" }],
};

const rspec: Format = {
  name: "rspec",
  causes: [
    {
      has: "Failure/Error:",
      line: /^Failure\/Error:/,
      next: /^expected\b|^[A-Z]\w*(?:::\w+)*:$/,
      within: 8,
      say: nextLine,
    },
  ],
  failedTests: [{ has: "rspec ./", line: /^rspec (\S+) # / }],
};

const bundler: Format = {
  name: "bundler",
  causes: [
    {
      has: "Your ",
      line: /^Your (?:bundle|Ruby version|lockfile) .*/,
      next: /^[a-z"]/,
      within: 1,
      wrapped: true,
      optional: true,
      weight: 76,
    },
  ],
};

export const output: Output = {
  formats: [bundler, ruby, minitest, rspec],
  summaries: [
    // RSpec, minitest, ExUnit
    {
      has: " failure",
      line: /^(?:\d+ doctests?, )?\d+ (?:examples?|runs?|tests?), (?:\d+ assertions, )?\d+ failures?/,
      says: "counts",
    },
  ],
  incidentals: [
    { has: "Class", from: /(?<=for (?:nil|true|false)):\w+Class/ },
    { has: "#<", from: /#<([\w:]+)[: ].*>(?::[\w:]+)?/, to: "#<$1>" },
    // Ruby names the exception last, and Elixir in brackets.
    { has: "Error)", from: /^(.+) \(([\w:]+Error)\)$/, to: "$2: $1" },
    { has: "(Errno::", from: /^(.+) \((Errno::\w+)\)$/, to: "$2: $1" },
  ],
  trailers: [
    "Could not create Makefile due to",
    "extconf.rb failed",
    "extconf failed",
    "and Bundler cannot continue",
    "Gem files will remain installed",
    "To see why this extension failed",
    "rake aborted!",
    "rails aborted!",
    "bundler: failed to load command",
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
  libraryFolders: ["/lib/ruby", "/gems/"],
  lacksDependency: ["loaderror"],
  dialects: [
    {
      has: "only supports platforms",
      from: /(only supports platforms) \[.*\]( but your local platform is \S+?)\. .*/,
      to: "$1$2",
    },
  ],
  assertions: [
    { has: "::Assertion", line: /::Assertion/ },
    { has: "ExpectationNotMet", line: /ExpectationNotMet/ },
  ],
};
