import { posix } from "node:path";
import { type AndOr, type Command, type PipelineNode, parse, type Redirection, type Statement } from "unbash";
import { lists } from "../support/word-list.ts";
import type { Job, Setting, Word } from "./job.ts";
import { settingOf } from "./launchers.ts";
import { quote } from "./quote.ts";
import { scriptIn } from "./shell-call.ts";
import { filteredBy, isDiscarded, withShown } from "./shown.ts";
import { simpleJob } from "./simple.ts";

/** Longer scripts are programs in their own right, and are not taken apart. */
const SCRIPT_LIMIT = 100_000;
/** Builtins that steer a script and do no work. */
const CONTROL = "exit return logout break continue shift";
const ONLY_WORDS = /^[\w ./:,+@-]+$/;
const KEYWORDS = "if then elif else fi for select while until do done case esac in function time coproc";
/** A device, another descriptor or a process. */
const NO_FILE = /^(?:\/dev\/|>\(|$)/;

/** What earlier commands of a script leave behind for later ones. */
interface Shell {
  cd: string;
  settings: Setting[];
  sourced: string[];
  errexit: boolean;
  pipefail: boolean;
  /** Shared with its subshells: whether the script names a status of its own. */
  seen: { exit: boolean };
}

type Status = Job["status"];

function hide(status: Status): Status {
  return status === "known" ? "hidden" : status;
}

function conditional(jobs: Job[], is: boolean): Job[] {
  return is ? jobs.map((job) => ({ ...job, conditional: true })) : jobs;
}

function withSettings(earlier: Setting[], later: Setting[]): Setting[] {
  return [...earlier.filter(({ name }) => !later.some((setting) => setting.name === name)), ...later];
}

function wordsOf({ name, args, redirects }: Command): Word[] {
  const words = [...(name ? [name] : []), ...args].map((word) => ({
    text: word.text,
    value: word.type === "Word" ? word.value : `${word.name}=${word.value.type === "Word" ? word.value.value : ""}`,
  }));
  // Input is an operand. Where the output goes makes no difference to the work.
  const input = redirects.find((redirect) => redirect.type === "Redirect" && redirect.operator === "<");
  const file = input?.type === "Redirect" ? input.target : undefined;
  return file ? [...words, { text: `< ${file.text}`, value: file.value }] : words;
}

/** `> out.txt`, if the output ends up in a file. */
function outputOf(redirects: readonly Redirection[]): string | undefined {
  const last = redirects.findLast(
    (each) =>
      each.type === "Redirect" &&
      lists("> >> >| &> &>> >&", each.operator) &&
      (!each.descriptor || (each.descriptor.type === "FileDescriptor" && each.descriptor.value === 1)),
  );
  if (last?.type !== "Redirect" || !last.target || NO_FILE.test(last.target.value)) return undefined;
  return last.operator === ">&" && /^[\d-]+$/.test(last.target.value)
    ? undefined
    : `${last.operator} ${last.target.text}`;
}

/** A rerun must write the same file. One that several jobs share, or that lies past a `cd`, is no single job's. */
function withOutput(jobs: Job[], redirects: readonly Redirection[], cd: string): Job[] {
  const [job, ...others] = jobs;
  const output = outputOf(redirects);
  if (!output || !job || others.length > 0 || job.cd !== cd || job.redirected) return jobs;
  return [{ ...job, text: `${job.text} ${output}`, redirected: true }];
}

function withRedirects(jobs: Job[], redirects: readonly Redirection[], cd: string): Job[] {
  return withShown(withOutput(jobs, redirects, cd), redirects.some(isDiscarded) ? "filtered" : undefined);
}

/** Applies a builtin that only changes the shell. False for any other command. */
function changesShell(shell: Shell, [name, ...args]: Word[]): boolean {
  const values = args.map(({ value }) => value);
  const target = values.at(-1) ?? "~";
  const path = /^[/~]/.test(target) ? target : posix.join(shell.cd, target);
  if (name?.value === "cd" || name?.value === "pushd") shell.cd = path;
  else if (name?.value === "source" || name?.value === ".") shell.sourced = [...shell.sourced, path];
  else if (name?.value === "export") {
    shell.settings = withSettings(shell.settings, args.filter(({ value }) => value.includes("=")).map(settingOf));
  } else if (name?.value === "unset") {
    const unset = values.map((value) => ({ name: value, value: null, text: "" }));
    shell.settings = withSettings(shell.settings, unset);
  } else if (name?.value === "set") {
    shell.errexit ||= values.some((value) => /^-\w*e/.test(value) || value === "errexit");
    shell.pipefail ||= values.includes("pipefail");
  } else if (lists(CONTROL, name?.value ?? "")) shell.seen.exit ||= name?.value === "exit";
  else return false;
  return true;
}

function assignmentsOf({ prefix }: Command): Setting[] {
  return prefix.flatMap((part) =>
    part.type === "Assignment" && part.value.type === "Word"
      ? [{ name: part.name, value: part.value.value, text: part.value.text }]
      : [],
  );
}

function commandJobs(words: Word[], own: Setting[], shell: Shell, status: Status): Job[] {
  if (words.length === 0 || changesShell(shell, words)) return [];
  const job = simpleJob(words);
  const settings = withSettings(withSettings(shell.settings, own), job.settings);
  const inner = scriptIn(words.map(({ value }) => value));
  if (inner !== undefined) {
    const jobs = jobsIn(inner, { ...shell, settings, errexit: false, pipefail: false }, status);
    return jobs.map((innerJob) => ({ ...innerJob, wrapped: innerJob.wrapped || job.wrapped }));
  }
  const sourced = shell.sourced.map((path) =>
    /^[/~]/.test(path) || /^[/~]/.test(shell.cd) ? path : posix.relative(`/r/r/r/${shell.cd}`, `/r/r/r/${path}`),
  );
  const prefix = sourced
    .map((path) => `source ${path.startsWith("~/") ? `~/${quote(path.slice(2))}` : quote(path)} && `)
    .join("");
  return [{ ...job, settings, status, prefix, launcher: prefix + job.launcher, cd: shell.cd }];
}

/** A loop or a condition is one job, the same only when it is written the same. */
function opaqueJob(source: string, shell: Shell, status: Status): Job {
  const text = `sh -c ${quote(source)}`;
  return { ...simpleJob([{ value: "sh", text }]), operands: [source], cd: shell.cd, settings: shell.settings, status };
}

function nodeJobs(node: PipelineNode | AndOr, source: string, shell: Shell, status: Status): Job[] {
  const { cd } = shell;
  switch (node.type) {
    case "Command":
      return withRedirects(commandJobs(wordsOf(node), assignmentsOf(node), shell, status), node.redirects, cd);
    case "Redirected":
      return withRedirects(nodeJobs(node.command, source, shell, status), node.redirects, cd);
    case "Subshell":
      return statementJobs(node.body.commands, source, { ...shell }, status);
    case "BraceGroup":
      return statementJobs(node.body.commands, source, shell, status);
    case "AndOr": {
      // In `a || exit 1` a failure still fails. After any other `||`, nobody knows what ran and what passed.
      const rescued = node.commands.some(
        (next, index) => node.operators[index - 1] === "||" && !/^exit\b(?! 0)/.test(source.slice(next.pos, next.end)),
      );
      const firstOr = node.operators.indexOf("||");
      return node.commands.flatMap((part, index) =>
        conditional(nodeJobs(part, source, shell, rescued ? hide(status) : status), rescued && index > firstOr),
      );
    }
    case "Pipeline": {
      const negated = node.prefixes.some(({ type }) => type === "Negation");
      const stages = node.commands.map((stage, index) => {
        const decides = !negated && (shell.pipefail || index === node.commands.length - 1);
        return nodeJobs(stage, source, { ...shell }, decides ? status : hide(status));
      });
      // The rest of a pipeline only feeds or filters its first real job.
      const at = Math.max(
        0,
        stages.findIndex((jobs) => jobs.some(({ role }) => role !== "look")),
      );
      const filters = node.commands.slice(at + 1).map((stage) => (stage.type === "Command" ? wordsOf(stage) : []));
      return filters.reduce((jobs, filter) => withShown(jobs, filteredBy(filter)), stages[at] ?? []);
    }
    case "Function":
    case "TestCommand":
      return [];
    default:
      return [opaqueJob(source.slice(node.pos, node.end), shell, status)];
  }
}

function statementJobs(statements: readonly Statement[], source: string, shell: Shell, status: Status): Job[] {
  let mayHaveLeft = false;
  return statements.flatMap(({ command, background }, index) => {
    const isGuarded = mayHaveLeft;
    const decides = !mayHaveLeft && (shell.errexit || index === statements.length - 1);
    // After a guard like `[ -d x ] || exit 0`, status 0 does not show that anything ran.
    mayHaveLeft ||= /\bexit 0\b/.test(source.slice(command.pos, command.end));
    return conditional(
      nodeJobs(command, source, shell, background ? "background" : decides ? status : hide(status)),
      isGuarded,
    );
  });
}

function jobsIn(source: string, shell: Shell, status: Status): Job[] {
  // The parser's first use takes a millisecond, and most commands are only words.
  const words = source.length <= SCRIPT_LIMIT && ONLY_WORDS.test(source) ? source.split(" ").filter(Boolean) : [];
  if (words[0] && !lists(KEYWORDS, words[0]))
    return commandJobs(
      words.map((text) => ({ text, value: text })),
      [],
      shell,
      status,
    );
  const script = source.length > SCRIPT_LIMIT ? undefined : parse(source);
  if (!script || script.errors?.length) return [opaqueJob(source.slice(0, SCRIPT_LIMIT), shell, status)];
  const seen = { exit: false };
  const jobs = statementJobs(script.commands, source, { ...shell, seen }, status);
  // `echo failed; exit 1` has no job to answer for its status, so it is one as a whole.
  const whole = seen.exit && jobs.length > 0 && jobs.every(({ role, wrapped }) => role === "look" && !wrapped);
  return whole ? [...jobs, opaqueJob(source, shell, status)] : jobs;
}

/** The commands of a shell string, in order. */
export function scriptJobs(source: string, settings: Setting[] = []): Job[] {
  return jobsIn(
    source,
    { cd: "", settings, sourced: [], errexit: false, pipefail: false, seen: { exit: false } },
    "known",
  );
}
