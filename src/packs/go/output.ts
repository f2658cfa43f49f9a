import { type Format, type Output, ownLine } from "../format.ts";

const go: Format = {
  name: "go",
  causes: [
    { has: "panic: ", line: /^panic: /, is: "error" },
    { has: ".go:", line: /^(?:vet: )?\S+\.go:\d+:\d+: /, is: "compile" },
    { has: "build constraints exclude", line: /build constraints exclude all Go files/, whole: true },
    { has: "go: updates to ", line: /^go: updates to go\.\w+ needed/, whole: true },
    { has: ' "http', line: /^(?:Get|Post|Put|Patch|Delete|Head) "\S+": /, weight: 66 },
    // With -v a test's messages come before its verdict.
    { has: "_test.go:", line: /^\S+_test\.go:\d+: \S/, next: /^--- FAIL/, within: 1, say: ownLine, is: "assertion" },
  ],
  failedTests: [{ has: "--- FAIL: ", line: /^--- FAIL: (\S+)/, message: "assertion" }],
};

const testify: Format = {
  name: "testify",
  only: "Error Trace:",
  causes: [{ has: "Error:", line: /^Error: *\t\s*(?!Received unexpected error)\S/, is: "assertion" }],
};

/** With -v, the tests of a package that passed have printed their logs too. */
function withoutPassedPackages(lines: string[]): (index: number) => boolean {
  const passed = new Set<number>();
  let start = -1;
  for (const [index, line] of lines.entries()) {
    if (start < 0 && line.includes("=== RUN ")) start = index;
    if (start >= 0 && line.includes("ok  \t")) while (start < index) passed.add(start++);
    if (line.includes("ok  \t") || line.includes("FAIL\t")) start = -1;
  }
  return (index) => !passed.has(index);
}

const ginkgo: Format = {
  name: "ginkgo",
  causes: [{ has: "[FAILED] ", line: /^\[FAILED\] (?!\[|in \[)/, is: "assertion" }],
  failedTests: [{ has: "[FAIL] ", line: /^\[FAIL\] (.+)/ }],
};

export const output: Output = {
  formats: [ginkgo, go, testify],
  summaries: [
    // go
    { has: "[no test", line: /^(?:ok|\?) +\t.*\[no test(?:s to run| files)\]$/, says: "none" },
    { has: "ok  \t", line: /^ok {2}\t\S+\t(?:[\d.]+s|\(cached\))/, says: "pass" },
    { has: "FAIL", line: /^FAIL(?:\t|$)/, says: "fail" },
  ],
  incidentals: [
    // The package's last name is enough, and outlives a move of the module or the checkout.
    { has: ": build constraints", from: /\S*\/(\S+: build constraints exclude all Go files) in .*/, to: "$1" },
    { has: " (imported by ", from: / \(imported by \S+\)/ },
    { has: "; to add", from: /; to add(?: it)?:.*/ },
    { has: "[recovered", from: / \[recovered.*\]$/ },
  ],
  trailers: [
    "go: downloading ",
    "[build failed]",
    "[setup failed]",
    "FAIL\t",
    "too many errors",
    "[signal SIG",
    "[no test files]",
    "Error Trace:",
  ],
  remedies: () => [
    { error: /go\.(?:mod|sum)|no required module|inconsistent vendoring/, fix: /\bgo (?:mod|get|work)\b/ },
    { error: /build constraints exclude/, fix: /^-?-tags\b|^(?:GOOS|GOARCH|CGO_ENABLED)=/ },
    { error: /command not found|executable file not found/, fix: /\bgo install\b/ },
  ],
  libraryFolders: ["/go/src/", "/pkg/mod/"],
  lacksDependency: ["no required module"],
  sections: [{ has: "=== RUN ", failed: withoutPassedPackages }],
};
