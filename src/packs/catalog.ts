import { containers } from "./containers.ts";
import { databases } from "./databases.ts";
import { elixir } from "./elixir.ts";
import { git } from "./git.ts";
import { go } from "./go.ts";
import { javascript } from "./javascript.ts";
import { jvm } from "./jvm.ts";
import { lisp } from "./lisp.ts";
import { native } from "./native.ts";
import type { Pack } from "./pack.ts";
import { perl } from "./perl.ts";
import { php } from "./php.ts";
import { python } from "./python.ts";
import { ruby } from "./ruby.ts";
import { rust } from "./rust.ts";
import { system } from "./system.ts";
import { tasks } from "./tasks.ts";
import { tex } from "./tex.ts";

export const PACKS: Pack[] = [
  containers,
  databases,
  elixir,
  git,
  go,
  javascript,
  jvm,
  lisp,
  native,
  perl,
  php,
  python,
  ruby,
  rust,
  system,
  tasks,
  tex,
];
