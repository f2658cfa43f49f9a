import { output as ci } from "./ci/output.ts";
import { output as containers } from "./containers/output.ts";
import { output as dotnet } from "./dotnet/output.ts";
import { output as elixir } from "./elixir/output.ts";
import type { Output } from "./format.ts";
import { output as git } from "./git/output.ts";
import { output as go } from "./go/output.ts";
import { output as javascript } from "./javascript/output.ts";
import { output as jvm } from "./jvm/output.ts";
import { output as lisp } from "./lisp/output.ts";
import { output as native } from "./native/output.ts";
import { output as perl } from "./perl/output.ts";
import { output as php } from "./php/output.ts";
import { output as python } from "./python/output.ts";
import { output as r } from "./r/output.ts";
import { output as ruby } from "./ruby/output.ts";
import { output as rust } from "./rust/output.ts";
import { output as system } from "./system/output.ts";
import { output as tasks } from "./tasks/output.ts";
import { output as tex } from "./tex/output.ts";

/** Where two packs match one line, the earlier wins. */
export const OUTPUT: Output[] = [
  python,
  javascript,
  native,
  rust,
  go,
  jvm,
  ruby,
  php,
  perl,
  r,
  lisp,
  elixir,
  git,
  containers,
  tex,
  tasks,
  ci,
  dotnet,
  system,
];

type List = Exclude<keyof Output, "remedies">;

/** One list of every pack's, in their order. */
export function allOf<Name extends List>(name: Name): NonNullable<Output[Name]> {
  // Several lists are joined before a hint, and this is much cheaper to run once than `flatMap` or a spread.
  let all: unknown[] = [];
  for (const pack of OUTPUT) if (pack[name]) all = all.concat(pack[name]);
  return all as NonNullable<Output[Name]>;
}
