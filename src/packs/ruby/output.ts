import { type Format, nextLine, type Output } from "../format.ts";

const ruby: Format = {
  name: "ruby",
  causes: [
    // An exception's causes are printed after it, the root last.
    { has: ":in ", line: /^(?!from )\S+:\d+:in [`'].*\([A-Z][\w:]+\)$/, fatal: true },
    { has: ":in ", line: /^(?!from )\S+:\d+:in [`'][^']*': ./, weight: 84 },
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

export const output: Output = {
  formats: [ruby, minitest, rspec],
  summaries: [
    // RSpec, minitest, ExUnit
    {
      has: " failure",
      line: /^(?:\d+ doctests?, )?\d+ (?:examples?|runs?|tests?), (?:\d+ assertions, )?\d+ failures?/,
      says: "counts",
    },
  ],
  incidentals: [
    { has: "#<", from: /#<([\w:]+)[: ].*>(?::[\w:]+)?/, to: "#<$1>" },
    // Ruby names the exception last, and Elixir in brackets.
    { has: "Error)", from: /^(.+) \(([\w:]+Error)\)$/, to: "$2: $1" },
    { has: "(Errno::", from: /^(.+) \((Errno::\w+)\)$/, to: "$2: $1" },
  ],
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
  libraryFolders: ["/lib/ruby", "/gems/"],
  lacksDependency: ["loaderror"],
};
