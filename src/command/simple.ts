import { CHANGING, GROUP_LOOKS, GROUP_VERBS, LOOK_VERBS, SETTERS, VERBOSE_ALONE } from "../packs/system/looks.ts";
import type { Verb } from "../packs/tool.ts";
import { lists } from "../support/word-list.ts";
import { type Job, type Request, type Role, roleByName, type Word } from "./job.ts";
import { takeLaunchers } from "./launchers.ts";
import { identify } from "./program.ts";
import { readRequest, withNarrowing } from "./request.ts";

const WATCH_NAME = /(?:^|[ :-])watch(?:$|[ :-])/;
/** Targets that only prepare the others. */
const IMPLIED_TARGETS = ["all", "clean", "run"];

function words(list: string | undefined): string[] {
  return list ? list.split(" ") : [];
}

/** Without something to send or to save, a download or a query only looks. */
function onlyLooks(shape: string, { flags, operands }: Request, { changesWith }: Verb): boolean {
  if (changesWith) return !flags.some((flag) => changesWith.test(flag));
  if (lists(SETTERS, shape)) return operands.length === 0 && !flags.some((flag) => flag.includes("="));
  if (shape === "git config" && operands.length < 2) return true;
  const verb = shape.includes(" ") ? shape.slice(shape.lastIndexOf(" ") + 1) : "";
  return lists(GROUP_VERBS, verb) && [LOOK_VERBS, GROUP_LOOKS].some((list) => lists(list, operands[0] ?? ""));
}

function asksVersion([, flag, ...more]: Word[], shape: string, role: Role): boolean {
  const alone = more.length === 0 && (flag?.value === "-v" || flag?.value === "-V");
  return alone && lists("build package generic", role) && !lists(VERBOSE_ALONE, shape);
}

/** Understands one command with no shell syntax left in it. */
export function simpleJob(all: Word[]): Job {
  const launched = takeLaunchers(all);
  const program = identify(launched.words.map(({ value }) => value));
  const tool: Verb = Object.assign({}, ...program.layers.toReversed());
  const own = readRequest(program.rest, program.layers);
  const request = program.interpreter ? withNarrowing(own, program.interpreter) : own;

  let shape = program.shape;
  let role: Role = onlyLooks(shape, request, tool) ? "look" : (tool.role ?? "generic");
  if (program.rest.some((word) => lists(tool.checksWith, word))) role = "lint";
  if (Object.hasOwn(CHANGING, shape) && program.rest.some((word) => lists(CHANGING[shape], word))) role = "generic";
  if (tool.operands === "targets") {
    const named = request.operands.splice(0);
    const targets = named.filter((target) => !IMPLIED_TARGETS.includes(target));
    const cleans = named.includes("clean");
    // `clean test` is `test` started in another way.
    if (cleans && named.length > 1) request.flags.push("clean");
    shape = [shape, ...(targets.length > 0 || named.includes("all") ? targets : named)].join(" ");
    role = roleByName(targets.join(" "), role);
  }

  return {
    ...request,
    shape,
    role,
    idle: request.idle || asksVersion(launched.words, shape, role),
    watch: request.watch || WATCH_NAME.test(shape),
    text: launched.shown.map(({ text }) => text).join(" "),
    prefix: "",
    launcher: [...launched.launcher, ...program.launcher].join(" "),
    settings: launched.settings,
    cd: "",
    script: program.script ?? "",
    manifests: words(tool.manifests),
    climbs: tool.climbs ?? false,
    reads: words(tool.reads),
    status: "known",
    wrapped: launched.wrapped,
  };
}
