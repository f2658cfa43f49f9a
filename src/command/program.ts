import { isBorg } from "../text/name.ts";
import { type Request, roleByName } from "./job.ts";
import { baseName } from "./launchers.ts";
import { firstOperand, readRequest } from "./request.ts";
import { toolNamed } from "./tools/catalog.ts";
import { javascriptTests } from "./tools/javascript.ts";
import { LOOK_VERBS, LOOKS } from "./tools/looks.ts";
import { entryFor, lists, type Tool, type Verb } from "./tools/tool.ts";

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
  /** What its interpreter was asked for: `bash -n`, `python -O`. */
  interpreter?: Request;
}

interface Interpreter extends Verb {
  /** Flags that carry the program itself. */
  inline: string;
  /** Modules that only look around when run with `-m`. */
  looks?: string;
}

const INTERPRETERS: Record<string, Interpreter> = {
  "python pypy py": {
    inline: "-c",
    work: "-W= -X=",
    forcing: "-O",
    idle: "-h -V",
    reads: "PYTHON DJANGO_ VIRTUAL_ENV",
    looks: "json.tool site sysconfig platform pydoc py_compile compileall tabnanny ast dis tokenize inspect timeit pdb",
  },
  "node nodejs tsx ts-node": {
    inline: "-e -p --eval --print",
    work: "-r= --require= --import=",
    forcing: "-T --transpile-only --transpileOnly --unhandled-rejections=none* --unhandled-rejections=warn*",
    idle: "-c --check -h -v",
    reads: "NODE_",
  },
  "sh bash zsh dash": { inline: "-c", as: "", idle: "-n" },
  ruby: { inline: "-e", work: "-I= -r=", idle: "-c", reads: "RUBY GEM_" },
  perl: { inline: "-e -E -pe -ne -pi", work: "-I= -M= -m=", idle: "-c", reads: "PERL" },
  php: { inline: "-r", work: "-d=", idle: "-l --syntax-check" },
};

const VERB = /^[a-z][a-z:-]{0,30}$/;
const SOURCE_FILE = /\.[cm]?[jt]sx?$/;

/** A program that borg knows nothing about. A first argument like `migrate` is taken for a subcommand. */
function unknown(shape: string, words: string[], tool: Verb, launcher: string[], script?: string): Program {
  // What follows a runner of tests is which tests, not a subcommand.
  if (script && roleByName(shape, "script") === "test")
    return { shape, launcher, rest: words, layers: [{ ...tool, operands: "selection" }], script };
  const verb = tool.role !== "look" && VERB.test(words[0] ?? "") ? words[0] : undefined;
  return {
    shape: verb ? `${shape} ${verb}` : shape,
    launcher,
    rest: verb ? words.slice(1) : words,
    layers: [verb && lists(LOOK_VERBS, verb) ? { ...tool, role: "look" } : tool],
    ...(script ? { script } : {}),
  };
}

function interpreted(name: string, spelled: string, interpreter: Interpreter, words: string[]): Program {
  const at = firstOperand(words, [interpreter]);
  const own = at < 0 ? words : words.slice(0, at);
  const [target = "", ...rest] = at < 0 ? [] : words.slice(at);
  const launcher = [spelled, ...own];
  if (own.includes("--test")) {
    return { shape: "node --test", launcher: [spelled], rest: words, layers: [{ quiet: "--test" }, javascriptTests] };
  }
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

/** `npm run lint`, `yarn lint`, `bun app.ts`, `pnpm vitest`. */
function packageScript(name: string, spelled: string, tool: Tool, words: string[], explicit: boolean): Program {
  const at = firstOperand(words, [tool]);
  const script = words[at];
  if (script === undefined)
    return { shape: `${name} run`, launcher: [spelled], rest: words, layers: [{ role: "look" }] };
  const rest = words.toSpliced(at, 1);
  if (SOURCE_FILE.test(script)) return unknown(`node ${baseName(script)}`, rest, { role: "script" }, [spelled], script);
  if (!explicit && toolNamed(script)) {
    const program = identify([script, ...rest]);
    return { ...program, launcher: [spelled, ...program.launcher] };
  }
  const role = roleByName(script, "build");
  const layers = role === "build" ? [{ role }, tool] : [{ ...javascriptTests, role }, tool];
  return { shape: script === "test" ? `${name} test` : `${name} run ${script}`, launcher: [spelled], rest, layers };
}

function known(program: string, spelled: string, tool: Tool, words: string[]): Program {
  const name = tool.as ?? program;
  const plain: Program = { shape: name, launcher: [spelled], rest: words, layers: [tool] };
  if (!tool.verbs) return plain;
  const at = entryFor(tool.verbs, words[0] ?? "") ? 0 : firstOperand(words, [tool]);
  const word = words[at];
  if (word === undefined) return program === "yarn" ? { ...plain, shape: `${name} install` } : plain;
  const rest = words.toSpliced(at, 1);
  if (word === "compose" || word === "pip") {
    const inner = identify([word === "pip" ? word : "docker-compose", ...rest]);
    return { ...inner, launcher: [spelled, word] };
  }

  const [names, verb] = entryFor(tool.verbs, word) ?? [];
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
  // `python3.12`, `gcc-13` and `jest@29` are spellings of one program.
  const name = file.replace(/(?:@.*|-?\d[\d.]*)$/, "") || file;
  const tool = toolNamed(name);
  if (tool) return known(name, spelled, tool, words);
  const [names, interpreter] = entryFor(INTERPRETERS, name) ?? [];
  if (interpreter) return interpreted(names?.split(" ")[0] ?? name, spelled, interpreter, words);
  if (spelled.includes("/") && !spelled.startsWith("/")) {
    const python = file.endsWith(".py");
    return unknown(python ? `python ${file}` : `./${file}`, words, { role: "script" }, [], spelled);
  }
  return unknown(file, words, { role: lists(LOOKS, file) || isBorg(file) ? "look" : "generic" }, [spelled]);
}
