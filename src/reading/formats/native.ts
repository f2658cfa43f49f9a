import { type Format, firstGroup, nextLine, ownLine } from "../format.ts";

export const gcc: Format = {
  name: "gcc",
  causes: [
    { has: "terminate called", line: /^terminate called after/, next: /^what\(\): /, within: 1, optional: true },
  ],
};

export const ld: Format = {
  name: "ld",
  causes: [
    { has: "undefined reference to", line: /undefined reference to [`']/ },
    { has: "multiple definition of", line: /multiple definition of [`']/ },
    { has: "Undefined symbols for", line: /^Undefined symbols for architecture/, next: /referenced from:$/ },
  ],
};

export const make: Format = {
  name: "make",
  causes: [
    {
      has: "*** ",
      line: /^\S+: \*\*\* (?!\[.*\] (?:\S+ \d+|\w+(?: \w+){0,2})(?: \(.*\))?$|Waiting|Deleting)/,
      weight: 82,
    },
    { has: "] Segmentation fault", line: /: \*\*\* \[.*\] (Segmentation fault)/, say: firstGroup, weight: 66 },
  ],
};

export const cmake: Format = {
  name: "cmake",
  causes: [
    {
      has: "CMake Error at ",
      line: /^CMake Error at .*\(find_package\):$/,
      next: /^Could not find a (?:package )?configuration file/,
      within: 8,
      wrapped: true,
      say: nextLine,
    },
    { has: "CMake Error ", line: /^CMake Error (?:at|in) .*:$/, next: /./, wrapped: true, say: nextLine },
  ],
  asides: [
    { has: "CMake Warning", line: /^CMake Warning/ },
    { has: "CMake Deprecation", line: /^CMake Deprecation/ },
  ],
  failedTests: [{ has: "***Failed", line: /Test +#\d+: (\S+) \.*\*\*\*Failed/ }],
};

export const googletest: Format = {
  name: "googletest",
  causes: [{ has: ": Failure", line: /^\S+:\d+: Failure$/, next: /./, is: "assertion" }],
  failedTests: [{ has: "[  FAILED  ]", line: /^\[ {2}FAILED {2}\] (\w+[./][\w./]+)/ }],
};

export const cmocka: Format = {
  name: "cmocka",
  causes: [{ has: "[  ERROR   ] --- ", line: /^\[ +ERROR +\] --- (.+)/, say: firstGroup, is: "assertion" }],
};

export const cargo: Format = {
  name: "cargo",
  causes: [
    { has: "error[E", line: /^error\[E\d+\]: /, next: /^--> /, within: 1, say: ownLine, is: "compile" },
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

export const go: Format = {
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

export const testify: Format = {
  name: "testify",
  only: "Error Trace:",
  causes: [{ has: "Error:", line: /^Error: *\t\s*(?!Received unexpected error)\S/, is: "assertion" }],
};
