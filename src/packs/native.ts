import type { Pack } from "./pack.ts";

export const native: Pack = {
  sources:
    ".c .h .cc .cpp .cxx .hpp .m .mm .swift .zig .cs .fs .csproj .cmake .mk CMakeLists.txt Makefile makefile GNUmakefile meson.build",
  routines: () => [
    { commands: "make, gmake, ninja", words: "all build -j* -s" },
    { commands: "cmake", words: "--build -B -S . build -j* --parallel" },
    { commands: "dotnet restore, dotnet build" },
  ],
  trailers: [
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
};
