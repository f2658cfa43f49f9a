import type { Format } from "../format.ts";
import {
  biome,
  bunTest,
  deno,
  esbuild,
  eslint,
  jest,
  node,
  nodeTest,
  nodeThrow,
  npm,
  prettier,
  sass,
  tsc,
  vitest,
} from "./javascript.ts";
import { ant, gradle, javac, maven, scalatest } from "./jvm.ts";
import { cargo, cmake, cmocka, gcc, go, googletest, ld, make } from "./native.ts";
import { doctest, pip, pytest, python, ruff, unittest } from "./python.ts";
import { elixir, minitest, perl, php, phpunit, rspec, ruby, sbcl } from "./scripting.ts";
import { anyRunner, docker, git, patch, shell, shellcheck, tar, terraform, tex } from "./system.ts";

/** Where two formats match one line, the earlier wins. */
export const FORMATS: Format[] = [
  ...[python, pytest, unittest, doctest, pip, ruff],
  ...[node, nodeThrow, deno, tsc, eslint, prettier, biome, esbuild, sass, npm, nodeTest, jest, vitest, bunTest],
  ...[gcc, ld, make, cmake, googletest, cmocka, cargo, go],
  ...[javac, maven, gradle, ant, scalatest],
  ...[ruby, minitest, rspec, php, phpunit, perl, sbcl, elixir],
  ...[shell, tar, git, docker, shellcheck, patch, terraform, tex, anyRunner],
];
