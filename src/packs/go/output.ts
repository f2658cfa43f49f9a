import { type Format, type Output, ownLine } from "../format.ts";

const go: Format = {
  name: "go",
  causes: [
    { has: "panic: ", line: /^panic: /, is: "error" },
    { has: ".go:", line: /^(?:vet: )?\S+\.go:\d+:\d+: /, is: "compile" },
    { has: "build constraints exclude", line: /build constraints exclude all Go files/, whole: true },
    { has: "go: updates to ", line: /^go: updates to go\.\w+ needed/, whole: true },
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

export const output: Output = {
  formats: [go, testify],
  summaries: [
    // go
    { has: "[no test", line: /^(?:ok|\?) +\t.*\[no test(?:s to run| files)\]$/, says: "none" },
    { has: "ok  \t", line: /^ok {2}\t\S+\t(?:[\d.]+s|\(cached\))/, says: "pass" },
    { has: "FAIL", line: /^FAIL(?:\t|$)/, says: "fail" },
  ],
  incidentals: [{ has: "[recovered", from: / \[recovered.*\]$/ }],
  trailers: [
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
};
