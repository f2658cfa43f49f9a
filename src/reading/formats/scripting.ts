import { type Format, nextLine } from "../format.ts";

export const ruby: Format = {
  name: "ruby",
  causes: [
    // An exception's causes are printed after it, the root last.
    { has: ":in ", line: /^(?!from )\S+:\d+:in [`'].*\([A-Z][\w:]+\)$/, fatal: true },
    { has: ":in ", line: /^(?!from )\S+:\d+:in [`'][^']*': ./, weight: 84 },
  ],
};

export const minitest: Format = {
  name: "minitest",
  causes: [{ has: "]:", line: /^\S+#\S+ \[\S+:\d+\]:$/, next: /./, within: 1, say: nextLine, is: "assertion" }],
  failedTests: [{ has: "#test_", line: /^(\S+#test_.+?)(?: \[\S+:\d+\])?:$/, message: "error" }],
};

export const rspec: Format = {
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

export const php: Format = {
  name: "php",
  causes: [
    { has: "Fatal error: ", line: /^(?:PHP )?Fatal error: / },
    { has: "Parse error: ", line: /^(?:PHP )?Parse error: .* on line \d+$/, is: "compile" },
  ],
  asides: [{ has: "Next ", line: /^Next [\w\\]+: / }],
};

export const composer: Format = {
  name: "composer",
  sequels: [{ has: "could not be resolved", line: /installable set of packages\.$/, next: /^- / }],
};

export const phpunit: Format = {
  name: "phpunit",
  failedTests: [{ has: "::", line: /^\d+\) ([\w\\]+::\w+)/, message: "error" }],
};

export const perl: Format = {
  name: "perl",
  causes: [
    { has: "Failed test", line: /^Failed test(?: '| at |$)/, is: "assertion", weight: 80 },
    { has: " line ", line: /^(?!at |Use of uninit|\S+ called at).+ at \S+ line \d+(?:\.$|, )/, weight: 72 },
  ],
};

export const rscript: Format = {
  name: "R",
  sequels: [{ has: "cannot open the connection", line: /connection$/, next: /^cannot open \w+ / }],
};

export const sbcl: Format = {
  name: "sbcl",
  causes: [{ has: " in thread #<", line: /^Unhandled \S+ in thread #</, next: /^(?!\{\w+\}>:)./, say: nextLine }],
};

export const elixir: Format = {
  name: "elixir",
  causes: [
    { has: "** (", line: /^\*\* \([\w.]+\) /, weight: 86 },
    { has: "(=) failed", line: /^match \(=\) failed/, is: "assertion" },
  ],
};
