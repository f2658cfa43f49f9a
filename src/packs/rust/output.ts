import { type Format, firstGroup, nextLine, type Output, ownLine } from "../format.ts";

const cargo: Format = {
  name: "cargo",
  causes: [
    { has: "error[E", line: /^error\[E\d+\]: /, is: "compile" },
    { has: "error: ", line: /^error: /, next: /^--> /, within: 1, say: ownLine, is: "compile" },
    { has: " panicked at ", line: /^thread '.*panicked at \S+:$/, next: /./, within: 1, say: nextLine, is: "error" },
    // The linker's own words are only a note.
    {
      has: "= note: ",
      line: /^= note: +(\S*(?:ld|link\.exe): (?!.*in function|warning).+)/,
      say: firstGroup,
      weight: 82,
    },
    { has: "Caused by:", line: /^Caused by:$/, next: /./, within: 1, wrapped: true, weight: 70 },
    { has: " panicked at '", line: /^thread '.*panicked at '(.+?)(?:', \S+:\d+)?$/, say: firstGroup },
  ],
  failedTests: [
    { has: " ... FAILED", line: /^test (.+) \.\.\. FAILED$/ },
    { has: " stdout ----", line: /^---- (.+) stdout ----$/ },
  ],
};

const rustfmt: Format = {
  name: "rustfmt",
  causes: [{ has: "Diff in ", line: /^Diff in \S+(?: at line |:)\d+:$/, is: "lint", whole: true }],
};

/** A build script's output is quoted whole, and ends in its own complaint. */
const buildScript: Format = {
  name: "cargo",
  only: "custom build command",
  causes: [
    { has: "Could not find ", line: /^Could not find [^.]*installation/, whole: true },
    { has: " panicked at '", line: /panicked at '$/, next: /./, within: 2, say: nextLine, whole: true },
  ],
  ignored: [{ has: "--- stdout", line: /^--- stdout$/, until: /^--- stderr|^(?:error|warning)/ }],
};

const cargoAudit: Format = {
  name: "cargo audit",
  only: "RUSTSEC-",
  causes: [{ has: "Crate:", line: /^Crate: +\S/, next: /^ID: /, is: "error" }],
};

export const output: Output = {
  formats: [cargoAudit, buildScript, rustfmt, cargo],
  summaries: [
    // deno, cargo
    { has: " passed", line: /^(?:(?:ok|FAILED) \||test result: \w+\.) \d+ passed/, says: "counts" },
    { has: "error: ", line: /^error: (?:could not compile|test failed)/, says: "fail" },
    { has: "Finished ", line: /^Finished .*target\(s\) in /, says: "built", last: true },
  ],
  dialects: [
    { has: "Diff in ", from: /^Diff in \S+(?: at line |:)\d+:$/, to: "Diff in a file that is not formatted" },
    { has: "intermediate artifacts", from: /^.*intermediate artifacts can be found at .*? Caused by: / },
    // rustc's short format appends the label of the span.
    { has: ": error[E", from: /^(\S+: error\[E\d+\]: (?:[^`:]|`[^`]*`|: `[^`]*`)+): .*/, to: "$1" },
  ],
  leads: [{ has: "error[", from: /^error\[(\w+)\]: /, to: "$1: " }],
  trailers: [
    { has: "process didn't exit", line: /process didn't exit successfully: / },
    "error: could not compile",
    "error: Could not compile",
    "error: aborting due to",
    "to rerun pass",
    "test result: ",
    "process didn't exit successfully",
    "For more information about",
    "Some errors have detailed",
    "failed to run custom build command",
  ],
  remedies: () => [
    {
      error: /unresolved import(?! `(?:crate|super|self)::)|undeclared crate|unlinked crate|can't find crate/,
      fix: /\bcargo add\b|\brustup target add\b|^--(?:all-)?features/,
    },
    { error: /no such (?:sub)?command|is not installed/, fix: /\bcargo install\b|\brustup \w+ (?:add|install)\b/ },
    { error: /requires rustc/, fix: /\brustup (?:update|default|override)\b/ },
  ],
  libraryFolders: ["/rustc/", "/.cargo/"],
  incidentals: [{ has: "currently active", from: /, while the currently active rustc version .*/ }],
};
