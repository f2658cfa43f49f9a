import type { Format } from "../format.ts";
import { biome, deno, elm, esbuild, eslint, nodeThrow, npm, npmUsage, prettier, sass, tsc } from "./javascript.ts";
import { bunTest, jest, nodeTest, vitest } from "./javascript-tests.ts";
import { ant, clojure, gradle, java, javac, maven, scalac, scalatest } from "./jvm.ts";
import { cargo, cmake, cmocka, gcc, go, googletest, ld, make, testify } from "./native.ts";
import { doctest, pydantic, pytest, python, ruff, unittest } from "./python.ts";
import { composer, elixir, minitest, perl, php, phpunit, rscript, rspec, ruby, sbcl } from "./scripting.ts";
import { anyRunner, docker, formatters, git, shell, shellcheck, terraform, tex, yaml } from "./system.ts";

/** Where two formats match one line, the earlier wins. */
export const FORMATS: Format[] = [
  ...[python, pytest, unittest, doctest, pydantic, ruff],
  ...[nodeThrow, deno, tsc, eslint, prettier, biome, esbuild, sass, elm, npm, npmUsage],
  ...[nodeTest, jest, vitest, bunTest],
  ...[gcc, ld, make, cmake, googletest, cmocka, cargo, go, testify],
  ...[java, javac, maven, gradle, ant, scalac, scalatest, clojure],
  ...[ruby, minitest, rspec, php, composer, phpunit, perl, rscript, sbcl, elixir],
  ...[shell, git, docker, shellcheck, formatters, yaml, terraform, tex, anyRunner],
];
