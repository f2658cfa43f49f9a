import { COMMANDS, lookUp } from "../packs/commands.ts";
import { LOOK_VERBS, LOOKS } from "../packs/system/looks.ts";
import type { Interpreter, Tool, Verb } from "../packs/tool.ts";
import { baseName } from "../support/base-name.ts";
import { isBorg } from "../support/name.ts";
import { entryFor, lists } from "../support/word-list.ts";
import { type Request, roleByName } from "./job.ts";
import { firstOperand, readRequest } from "./request.ts";
import { toolNamed } from "./tool-named.ts";

/** Which job a program and its first arguments name. */
export interface Program {
  shape: string;
  /** The words that chose this way of starting it. */
  launcher: string[];
  /** The arguments that are not part of the shape. */
  rest: string[];
  /** Knowledge about its arguments, the most specific first. */
  layers: Verb[];
  /** The file that holds the program, if it is the project's own. */
  script?: string;
  /** What its interpreter was asked for: `bash -n`. */
  interpreter?: Request;
}

const VERB = /^[a-z][a-z:-]{0,30}$/;
/** With one of these, any program is a linter, and its operands are the day's files. */
const LINT_VERBS = "lint fix fmt format";

/** A program that borg knows nothing about. A first argument like `migrate` is taken for a subcommand. */
function unknown(shape: string, words: string[], tool: Verb, launcher: string[], script?: string): Program {
  // What follows a runner of tests is which tests, not a subcommand.
  if (script && roleByName(shape, "script") === "test")
    return {
      shape,
      launcher,
      rest: words,
      layers: [{ ...tool, operands: "selection", filters: "-k= --filter= --grep=" }],
      script,
    };
  const verb = tool.role !== "look" && VERB.test(words[0] ?? "") ? words[0] : undefined;
  const lints: Verb =
    tool.role === "generic" && lists(LINT_VERBS, verb ?? "") ? { role: "lint", operands: "selection" } : {};
  return {
    shape: verb ? `${shape} ${verb}` : shape,
    launcher,
    rest: verb ? words.slice(1) : words,
    layers: [verb && lists(LOOK_VERBS, verb) ? { ...tool, role: "look" } : { ...tool, ...lints }],
    ...(script ? { script } : {}),
  };
}

function interpreted(name: string, spelled: string, interpreter: Interpreter, words: string[]): Program {
  const at = firstOperand(words, [interpreter]);
  const own = at < 0 ? words : words.slice(0, at);
  const [target = "", ...rest] = at < 0 ? [] : words.slice(at);
  const launcher = [spelled, ...own];
  const [flag, mode] = Object.entries(interpreter.modes ?? {}).find(([each]) => own.includes(each)) ?? [];
  if (flag && mode)
    return { shape: `${name} ${flag}`, launcher: [spelled], rest: words, layers: [{ quiet: flag }, mode] };
  const asked = { interpreter: readRequest(own, [{ ...interpreter, role: "script" }]) };
  if (own.at(-1) === "-m" && toolNamed(target)) {
    const program = identify([target, ...rest]);
    return { ...program, ...asked, launcher: [...launcher, ...program.launcher] };
  }
  const script: Verb = { role: "script", reads: interpreter.reads ?? "" };
  if (own.at(-1) === "-m") {
    const module: Verb = lists(interpreter.looks, target) ? { ...script, role: "look" } : script;
    return { ...unknown(`${name} -m ${target}`, rest, module, launcher), ...asked };
  }
  // Code on the command line or on stdin is an experiment: no step, and the same job only with the same code.
  if (at < 0 || own.some((flag) => lists(interpreter.inline, flag))) {
    return { shape: name, launcher: [spelled], rest: words, layers: [{ ...script, role: "look" }] };
  }
  const shape = interpreter.as === "" ? `./${baseName(target)}` : `${name} ${baseName(target)}`;
  return { ...unknown(shape, rest, script, launcher, target), ...asked };
}

/** What a package manager is asked to run: one of the project's scripts, a source file, or an installed tool. */
function packageScript(name: string, spelled: string, tool: Tool, words: string[], explicit: boolean): Program {
  const at = firstOperand(words, [tool]);
  const script = words[at];
  if (script === undefined)
    return { shape: `${name} run`, launcher: [spelled], rest: words, layers: [{ role: "look" }] };
  const rest = words.toSpliced(at, 1);
  if (tool.scripts?.files.test(script))
    return unknown(`${tool.scripts.runtime} ${baseName(script)}`, rest, { role: "script" }, [spelled], script);
  if (!explicit && toolNamed(script)) {
    const program = identify([script, ...rest]);
    return { ...program, launcher: [spelled, ...program.launcher] };
  }
  // Only with `run` is it the script, where the tool has a job of that name: `bun test`.
  const launcher = explicit && entryFor(tool.verbs ?? {}, script)?.[1].as?.includes(" ") ? [spelled, "run"] : [spelled];
  const role = roleByName(script, "build");
  const layers = role === "build" ? [{ role }, tool] : [{ ...tool.scripts?.tests, role }, tool];
  return { shape: script === "test" ? `${name} test` : `${name} run ${script}`, launcher, rest, layers };
}

function known(program: string, spelled: string, tool: Tool, words: string[]): Program {
  const name = tool.as ?? program;
  const plain: Program = { shape: name, launcher: [spelled], rest: words, layers: [tool] };
  if (!tool.verbs) return plain;
  const at = entryFor(tool.verbs, words[0] ?? "") ? 0 : firstOperand(words, [tool]);
  const word = words[at];
  if (word === undefined) return tool.bare ? { ...plain, shape: `${name} ${tool.bare}` } : plain;
  const rest = words.toSpliced(at, 1);
  const [names, verb] = entryFor(tool.verbs, word) ?? [];
  if (verb?.starts) return { ...identify([verb.starts, ...rest]), launcher: [spelled, word] };
  if (tool.scripts && (!verb || verb.as === "")) return packageScript(name, spelled, tool, verb ? rest : words, !!verb);
  if (!verb && (tool.operands === "selection" ? !lists("check format lint ci run", word) : !VERB.test(word)))
    return plain;
  // Unless an entry says otherwise, the names in its key are aliases of the first.
  const alias = !names || verb?.as === "=" || verb?.role === "look" ? word : names.split(" ")[0];
  const shape = verb?.as === "" ? name : verb?.as && verb.as !== "=" ? verb.as : `${name} ${alias}`;
  const looks = !verb && lists(LOOK_VERBS, word);
  return { ...plain, shape, rest, layers: [looks ? { role: "look" } : (verb ?? {}), tool] };
}

export function identify([spelled = "", ...words]: string[]): Program {
  const file = baseName(spelled);
  // A version after a name (`3.12`, `-13`, `@29`) makes no other program. The 8 of `flake8` is none.
  const plain = file.replace(/(?:@.*|-?\d[\d.]*)$/, "") || file;
  const name = plain !== file && !toolNamed(plain) && toolNamed(file) ? file : plain;
  const tool = toolNamed(name);
  if (tool) return known(name, spelled, tool, words);
  const [names, interpreter] = lookUp(({ interpreters }) => interpreters, name) ?? [];
  if (interpreter) return interpreted(names?.split(" ")[0] ?? name, spelled, interpreter, words);
  if (spelled.includes("/") && !spelled.startsWith("/")) {
    const interpreters = COMMANDS.flatMap((pack) => Object.entries(pack.interpreters ?? {}));
    const runtime = interpreters.find(([, { extension }]) => extension && file.endsWith(extension))?.[0].split(" ")[0];
    return unknown(runtime ? `${runtime} ${file}` : `./${file}`, words, { role: "script" }, [], spelled);
  }
  return unknown(file, words, { role: lists(LOOKS, file) || isBorg(file) ? "look" : "generic" }, [spelled]);
}
