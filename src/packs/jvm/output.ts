import { type Format, nextLine, type Output } from "../format.ts";

const javac: Format = {
  name: "javac",
  causes: [{ has: "cannot find symbol", line: /cannot find symbol$/, next: /^symbol ?: /, within: 3, is: "compile" }],
};

const java: Format = {
  name: "java",
  causes: [
    { has: "during initialization of", line: /^Error occurred during init/, next: /./, within: 1, say: nextLine },
  ],
};

const maven: Format = {
  name: "maven",
  causes: [{ has: ":[", line: /^\S+\.\w+:\[\d+,\d+\] /, is: "compile" }],
  failedTests: [{ has: " <<< ", line: /^(?!Tests run)(\S+) .*<<< (?:FAILURE|ERROR)!/, message: "error" }],
};

const gradle: Format = {
  name: "gradle",
  causes: [
    // Each line that starts with `>` is the reason for the one above.
    {
      has: "* What went wrong:",
      line: /^\* What went wrong:/,
      next: /^> (?!Run with|Get more|Could not (?:resolve all|create task|determine)|A (?:failure|problem) occurred|Failed to (?:apply plugin|notify)|Could not resolve [\w.-]+:[\w.-]+:\S+\.$|Required by)./,
      within: 8,
      say: nextLine,
      weight: 76,
    },
    {
      has: "* What went wrong:",
      line: /^\* What went wrong:/,
      next: /^(?!Execution failed for|A problem occurred|> )./,
      say: nextLine,
      weight: 76,
    },
    // kotlinc
    { has: "e: ", line: /^e: \S+\.kts?:/, is: "compile" },
  ],
  failedTests: [{ has: " FAILED", line: /^(\S+ > .+) FAILED$/, message: "error" }],
};

const ant: Format = {
  name: "ant",
  causes: [{ has: "BUILD FAILED", line: /^BUILD FAILED$/, next: /./, within: 1, say: nextLine, weight: 66 }],
};

const scalac: Format = {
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

const clojure: Format = {
  name: "clojure",
  causes: [{ has: ".clj", line: /^(?:Syntax|Execution) error .*at .*\)\.$/, next: /./, within: 1, say: nextLine }],
};

const scalatest: Format = {
  name: "scalatest",
  failedTests: [{ has: "*** FAILED ***", line: /^- (.+) \*\*\* FAILED \*\*\*/, message: "assertion" }],
};

export const output: Output = {
  formats: [java, javac, maven, gradle, ant, scalac, scalatest, clojure],
  summaries: [
    // Maven, Gradle
    { has: "Tests run: ", line: /^Tests run: \d+, Failures: \d+, Errors: \d+, Skipped: \d+$/, says: "counts" },
    { has: "No tests to run", line: /^No tests to run\.$/, says: "none" },
    { has: "Tests are skipped", line: /^Tests are skipped\.$/, says: "none" },
    { has: "BUILD SUCCESS", line: /^BUILD SUCCESS(?:FUL in .*)?$/, says: "built" },
    { has: "BUILD FAIL", line: /^BUILD FAIL(?:URE|ED in .*)$/, says: "fail" },
  ],
  prefixes: [
    // Ant
    { has: " [j", prefix: /^ +\[(?:javac?|junit)\] / },
  ],
  tags: [
    { starts: "[", prefix: /^\[(?:ERROR|error|FATAL)\](?: |$)/, tag: "error" },
    { starts: "[", prefix: /^\[(?:WARNING|WARN|warn)\](?: |$)/, tag: "minor" },
    { starts: "[", prefix: /^\[(?:INFO|info|DEBUG|debug)\](?: |$)/, tag: "info" },
  ],
  incidentals: [
    { has: "-> [Help", from: / -> \[Help \d\]$/ },
    { has: "symbol:", from: / symbol: +/, to: " " },
  ],
  leads: [
    { has: "Failed to execute goal", from: /^Failed to execute goal .*?on project \S+: (?:Fatal error compiling: )?/ },
    { has: "in thread", from: /^Exception in thread ".*?" / },
  ],
  trailers: [
    "lifecycle.LifecycleExecutionException",
    "plugin.MojoExecutionException",
    "plugin.MojoFailureException",
    "TaskExecutionException",
    "LocationAwareException",
    // java
    "Could not create the Java Virtual Machine",
    "A fatal exception has occurred",
    // maven
    "COMPILATION ERROR",
    "Compilation failure",
    "There are test failures",
    "To see the full stack trace",
    "Re-run Maven using",
    "For more information about the errors",
    "After correcting the problems",
    "Please refer to ",
    "Tests run: ",
    "Some problems were encountered",
    "The build could not read",
    // gradle
    "Execution failed for task",
    "> Task ",
    "Compilation failed; see",
    "There were failing tests",
    "> Run with --",
    "Build failed with an exception",
    // ant
    "Compile failed; see",
    // scalatest
    "TestsFailedException",
    "Total time: ",
  ],
  failedTasks: [{ has: "Execution failed for task", line: /^Execution failed for task '.*:([\w-]+)'/ }],
  remedies: () => [
    {
      error: /UnsupportedClassVersion|class file (?:major )?version|invalid (?:source|target) release|release version/,
      fix: /^JAVA_HOME=|\bsdk use\b/,
    },
    {
      error: /Could not (?:resolve dependencies|find artifact)/,
      fix: /\bmvnw? .*\binstall\b|^(?:-U|-am|--refresh-dependencies)$/,
    },
    { error: /format violations/, fix: /spotless:?apply/i },
  ],
  libraryFrames: ["at java.", "at jdk.", "at sun.", "at org.junit."],
  lacksDependency: ["classnotfound", "noclassdef"],
  assertions: [
    { has: "ComparisonFailure", line: /ComparisonFailure/ },
    { has: "xpected:<", line: /xpected:</ },
  ],
};
