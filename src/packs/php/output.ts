import type { Format, Output } from "../format.ts";

const php: Format = {
  name: "php",
  causes: [
    { has: "Fatal error: ", line: /^(?:PHP )?Fatal error: / },
    { has: "Parse error: ", line: /^(?:PHP )?Parse error: .* on line \d+$/, is: "compile" },
  ],
  ignored: [{ has: "Next ", line: /^Next [\w\\]+: / }],
};

const composer: Format = {
  name: "composer",
  continuations: [{ has: "could not be resolved", line: /installable set of packages\.$/, next: /^- / }],
};

const phpunit: Format = {
  name: "phpunit",
  failedTests: [{ has: "::", line: /^\d+\) ([\w\\]+::\w+)/, message: "error" }],
};

export const output: Output = {
  formats: [php, composer, phpunit],
  summaries: [
    // PHPUnit
    { has: "OK (", line: /^OK \([1-9]\d* tests?, /, says: "pass" },
    { has: "S!", line: /^(?:FAILURES|ERRORS)!$/, says: "fail" },
    { has: "No tests executed", line: /^No tests executed!$/, says: "none" },
  ],
  trailers: ["Errors parsing ", { has: "thrown in ", line: /^thrown in / }],
  remedies: () => [
    { error: /autoload\.php|Class \S+ not found/, fix: /\bcomposer (?:install|require|dump-?autoload)\b/ },
  ],
  leads: [
    { has: "PHP ", from: /^PHP / },
    { has: "set of packages. - ", from: /^.* set of packages\. - / },
  ],
  assertions: [{ has: "ExpectationFailed", line: /ExpectationFailed/ }],
  tags: [{ starts: "PHP ", prefix: /^PHP (?=Warning|Deprecated|Notice)/, tag: "" }],
};
