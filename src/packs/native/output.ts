import { type Format, firstGroup, nextLine, type Output } from "../format.ts";

const gcc: Format = {
  name: "gcc",
  causes: [
    { has: "terminate called", line: /^terminate called after/, next: /^what\(\): /, within: 1, optional: true },
  ],
};

const ld: Format = {
  name: "ld",
  causes: [
    { has: "undefined reference to", line: /undefined reference to [`']/ },
    { has: "multiple definition of", line: /multiple definition of [`']/ },
    { has: "Undefined symbols for", line: /^Undefined symbols for architecture/, next: /referenced from:$/ },
  ],
};

const make: Format = {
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

const cmake: Format = {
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
    // A test that was never built has not failed.
    { has: "find executable", line: /^(?:Unable to|Could not) find executable/, is: "error", weight: 96, whole: true },
    {
      has: "***Not Run",
      line: /Test +#\d+: (\S+) \.*\*\*\*Not Run(?! \(Disabled)/,
      say: (line) => `${line[1]} ***Not Run`,
      is: "error",
      weight: 80,
    },
    { has: "CMake Error ", line: /^CMake Error (?:at|in) .*:$/, next: /./, wrapped: true, say: nextLine },
  ],
  ignored: [
    { has: "CMake Warning", line: /^CMake Warning/ },
    { has: "CMake Deprecation", line: /^CMake Deprecation/ },
  ],
  failedTests: [{ has: "***Failed", line: /Test +#\d+: (\S+) \.*\*\*\*Failed/ }],
};

const googletest: Format = {
  name: "googletest",
  causes: [{ has: ": Failure", line: /^\S+:\d+: Failure$/, next: /./, is: "assertion" }],
  failedTests: [{ has: "[  FAILED  ]", line: /^\[ {2}FAILED {2}\] (\w+[./][\w./]+)/ }],
};

const cmocka: Format = {
  name: "cmocka",
  causes: [{ has: "[  ERROR   ] --- ", line: /^\[ +ERROR +\] --- (.+)/, say: firstGroup, is: "assertion" }],
};

const configure: Format = {
  name: "configure",
  causes: [{ has: "configure: error: ", line: /^configure: error: (?!in [`'])/, is: "error" }],
};

const MACRO = /: (?:REQUIRE|CHECK)\w*\( .* \)(?: is NOT correct!)?$/;

export const output: Output = {
  formats: [configure, gcc, ld, make, cmake, googletest, cmocka],
  prefixes: [
    // Valgrind
    { has: "== ", prefix: /^==\d+== / },
  ],
  summaries: [
    { has: "% tests passed", line: /^100% tests passed, 0 tests failed out of [1-9]/, says: "pass" },
    { has: "% tests passed", line: /^\d+% tests passed, [1-9]/, says: "fail" },
    { has: "No tests were found", line: /^No tests were found!/, says: "none" },
    // make, ninja
    { has: ": *** ", line: /^g?make(?:\[\d+\])?: \*\*\* (?!.*\(ignored\)$)/, says: "fail" },
    { has: "ninja: build stopped", line: /^ninja: build stopped/, says: "fail" },
  ],
  incidentals: [
    { has: " (missing: ", from: /(?<=Could NOT find .*) \(missing: .*/ },
    { has: "first defined here", from: /; \S+ first defined here$/ },
    { has: "needed by", from: /, needed by \S+'/ },
    { has: "Stop.", from: /\.? +Stop\.$/ },
    { has: " [-W", from: / \[-W[\w=,+-]+\]$/ },
    { has: "(first use", from: / \(first use in this function\)/ },
  ],
  leads: [
    { has: "ld", from: /^(?:\S*\/)?ld(?:\.\w+)?: / },
    { has: "make", from: /^g?make(?:\[\d+\])?: / },
  ],
  trailers: [
    "configure: error: in ",
    "** BUILD FAILED **",
    "** ARCHIVE FAILED **",
    "The following build commands failed",
    "failed with a nonzero exit code",
    // gcc
    "compilation terminated",
    "treated as errors",
    "too many errors emitted",
    "In file included from",
    // ld
    "ld returned ",
    "linker command failed",
    "symbol(s) not found",
    ": in function `",
    "error: linking with `",
    // make
    { has: ": *** [", line: /: \*{3} \[.*\] (?:\S+ \d+|\w+(?: \w+){0,2})(?: \(.*\))?$/ },
    "*** Waiting for unfinished",
    "*** Deleting file",
    "recipe for target",
    "not remade because",
    "Entering directory",
    "Leaving directory",
    "(ignored)",
    "build stopped: ",
    // cmake
    "Configuring incomplete",
    "Generate step failed",
    "Errors while running CTest",
    "The following tests FAILED",
    // cmocka
    "[   LINE   ] --- ",
  ],
  failedTasks: [{ has: ": *** [", line: /: \*{3} \[(?:.*: )?(\S+)\] Error \d+$/ }],
  remedies: () => [
    { error: /shared librar|shared object/, fix: /^(?:DY)?LD_LIBRARY_PATH=|\bldconfig\b/ },
    { error: /pkg-config/, fix: /^PKG_CONFIG_PATH=/ },
  ],
  dialects: [
    { has: "find executable", from: /^(?:Unable to|Could not) find executable:? /, to: "Unable to find executable: " },
  ],
  assertions: [
    // Catch2, doctest, Boost.Test
    { has: "REQUIRE", line: MACRO },
    { has: "CHECK", line: MACRO },
    { has: " has failed", line: /: (?:critical )?check .* has failed/ },
    { has: "XCTAssert", line: /XCTAssert/ },
  ],
};
