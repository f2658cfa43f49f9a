import type { Format } from "../format.ts";
import { biome, bunTest, deno, esbuild, eslint, jest, node, nodeTest, npm, sass, tsc, vitest } from "./javascript.ts";
import { gradle, javac, maven, scalatest } from "./jvm.ts";
import { cargo, cmake, gcc, go, googletest, ld, make } from "./native.ts";
import { doctest, pip, pytest, python, ruff, unittest } from "./python.ts";
import { elixir, minitest, perl, php, phpunit, rspec, ruby } from "./scripting.ts";
import { anyRunner, docker, git, shell, shellcheck, tar, tex } from "./system.ts";

/** Where two formats match one line, the earlier wins. */
export const FORMATS: Format[] = [
  ...[python, pytest, unittest, doctest, pip, ruff],
  ...[node, deno, tsc, eslint, biome, esbuild, sass, npm, nodeTest, jest, vitest, bunTest],
  ...[gcc, ld, make, cmake, googletest, cargo, go],
  ...[javac, maven, gradle, scalatest],
  ...[ruby, minitest, rspec, php, phpunit, perl, elixir],
  ...[shell, tar, git, docker, shellcheck, tex, anyRunner],
];
