import type { Commands } from "../tool.ts";

export const C_VARIABLES = "CC CXX CFLAGS CPPFLAGS LDFLAGS LDLIBS CPATH LIBRARY_PATH LD_LIBRARY_PATH PKG_CONFIG";

export const commands: Commands = {
  tools: {
    "make gmake": {
      role: "build",
      as: "make",
      dashless: true,
      operands: "targets",
      manifests: "Makefile makefile GNUmakefile",
      reads: `MAKE ${C_VARIABLES}`,
      work: "-E= --eval= --makefile= --include-dir= --what-if= --new-file= --assume-new= " + "-f= -I= -W= --file=",
      quiet: "-w --print-directory -O --output-sync -s -k -j= --jobs= --keep-going --no-print-directory --trace",
      forcing: "-i -t --touch -o= --old-file= --assume-old=",
      idle: "-n -q --just-print --recon --question",
      chdir: "-C= --directory=",
    },
    ninja: {
      role: "build",
      operands: "targets",
      manifests: "build.ninja",
      quiet: "-j= -k=",
      chdir: "-C=",
      idle: "-n -t=",
    },
    cmake: {
      role: "build",
      wordFlags: true,
      idle: "-N",
      reads: `CMAKE_ ${C_VARIABLES}`,
      work: "-D= -G= -S= -B= --preset= --config=",
      quiet: "-j= --parallel=",
      filters: "--target= -t=",
      verbs: { "--build": {}, "--install": {} },
    },
    ctest: {
      role: "test",
      quiet: "-j= -V --output-on-failure --rerun-failed",
      filters: "-R= -E= -L= -LE= -I= --tests-regex= --exclude-regex=",
      idle: "-N --show-only",
    },
    "bazel bazelisk": {
      role: "build",
      as: "bazel",
      work: "-c= --config= --compilation_mode= --output_base=",
      quiet: "-k --keep_going --test_output= --jobs=",
      verbs: {
        test: {
          role: "test",
          operands: "selection",
          filters: "--test_filter= --test_tag_filters= --test_size_filters= --test_lang_filters= --test_arg=",
        },
        "query cquery": { role: "look" },
      },
    },
    swift: {
      role: "build",
      work: "-c= --configuration= -Xswiftc=",
      chdir: "--package-path=",
      verbs: { test: { role: "test", filters: "--filter= --skip=", idle: "-l --list-tests" } },
    },
    meson: {
      role: "build",
      chdir: "-C=",
      verbs: { test: { role: "test", operands: "selection", filters: "--suite= --no-suite=", idle: "--list" } },
    },
    "zig stack cabal sbt": {
      role: "build",
      verbs: { test: { role: "test", filters: "--test-filter= --test-arguments= --ta= --test-options=" } },
    },
    "gcc g++ cc c++ clang clang++ rustc javac": {
      role: "build",
      wordFlags: true,
      reads: `CLASSPATH ${C_VARIABLES}`,
      work: "-I= -L= -l= -D= -include= -isystem= --edition= -cp= -classpath=",
      quiet: "-o= -g -d=",
      // Stopping before the linker skips its errors, but can still be a step of a build.
      forcing: "-w -Wno-error -fpermissive -c -S -E -A= --cap-lints= --emit=metadata* -Wl,--unresolved-symbols*",
      idle: "-fsyntax-only -M -MM -### -dumpversion -dumpfullversion -dumpmachine -dumpspecs -print-* --print*",
    },
  },
  flagVariables: {
    "MAKEFLAGS GNUMAKEFLAGS": "make",
    "CFLAGS CXXFLAGS CPPFLAGS LDFLAGS RUSTFLAGS": "cc",
  },
  sources:
    ".c .h .cc .cpp .cxx .hpp .m .mm .swift .zig .cmake .mk CMakeLists.txt Makefile makefile GNUmakefile meson.build",
  routines: () => [
    { commands: "make, gmake, ninja", words: "all build -j* -s" },
    { commands: "cmake", words: "--build -B -S . build -j* --parallel" },
  ],
  runners: "make gmake ninja cmake ctest meson bazel zig swift cc c++ gcc g++ clang clang++ gfortran swiftc ld",
  projectDefined: "make, ninja",
  incidentalVariables: "MAKELEVEL MAKEFLAGS MFLAGS",
};
