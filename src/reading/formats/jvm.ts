import { type Format, nextLine } from "../format.ts";

export const javac: Format = {
  name: "javac",
  causes: [{ has: "cannot find symbol", line: /cannot find symbol$/, next: /^symbol ?: /, within: 3, is: "compile" }],
};

export const java: Format = {
  name: "java",
  causes: [
    { has: "during initialization of", line: /^Error occurred during init/, next: /./, within: 1, say: nextLine },
  ],
};

export const maven: Format = {
  name: "maven",
  causes: [{ has: ":[", line: /^\S+\.\w+:\[\d+,\d+\] /, is: "compile" }],
  failedTests: [{ has: " <<< ", line: /^(?!Tests run)(\S+) .*<<< (?:FAILURE|ERROR)!/, message: "error" }],
};

export const gradle: Format = {
  name: "gradle",
  causes: [
    {
      has: "* What went wrong:",
      line: /^\* What went wrong:/,
      next: /^(?!Execution failed for|A problem occurred|> Could not resolve all)./,
      say: nextLine,
      weight: 76,
    },
    // kotlinc
    { has: "e: ", line: /^e: \S+\.kts?:/, is: "compile" },
  ],
  failedTests: [{ has: " FAILED", line: /^(\S+ > .+) FAILED$/, message: "error" }],
};

export const ant: Format = {
  name: "ant",
  causes: [{ has: "BUILD FAILED", line: /^BUILD FAILED$/, next: /./, within: 1, say: nextLine, weight: 66 }],
};

export const scalac: Format = {
  name: "scalac",
  only: ".scala:",
  // Scala 3 puts its message in the excerpt's margin, below the carets.
  causes: [
    {
      has: "Error: ",
      line: /^-- (?:\[E\d+\] )?[\w ]*Error: \S+:\d+:\d+/,
      next: /^\| *([^\s^].*)/,
      say: (_, next) => next?.[1] ?? "",
      is: "compile",
    },
  ],
};

export const clojure: Format = {
  name: "clojure",
  causes: [{ has: ".clj", line: /^(?:Syntax|Execution) error .*at .*\)\.$/, next: /./, within: 1, say: nextLine }],
};

export const scalatest: Format = {
  name: "scalatest",
  failedTests: [{ has: "*** FAILED ***", line: /^- (.+) \*\*\* FAILED \*\*\*/, message: "assertion" }],
};
