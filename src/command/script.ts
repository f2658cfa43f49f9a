import { type AndOr, type Command, type PipelineNode, parse, type Redirection, type Statement } from "unbash";
import { lists } from "../support/word-list.ts";
import { commandText, type Job, type Setting, type Word } from "./job.ts";
import { quote } from "./quote.ts";
import { scriptIn } from "./shell-call.ts";
import { changesShell, freshShell, inShell, type Shell, sourcesOf, withSettings } from "./shell-state.ts";
import { filteredBy, isDiscarded, withShown } from "./shown.ts";
import { simpleJob } from "./simple.ts";

/** Longer scripts are programs in their own right, and are not taken apart. */
const SCRIPT_LIMIT = 100_000;
const ONLY_WORDS = /^[\w ./:,+@-]+$/;
const KEYWORDS = "if then elif else fi for select while until do done case esac in function time coproc";
/** A command whose answer decides whether the next one runs. */
const ASKS = /^(?:test|\[\[?|grep|which|type|command -v|pgrep|ls|!) /;
const LITERAL = "echo printf yes";
/** A device, another descriptor or a process. */
const NO_FILE = /^(?:\/dev\/|>\(|$)/;

type Status = Job["status"];

function hide(status: Status): Status {
  return status === "known" ? "hidden" : status;
}

function conditional(jobs: Job[], is: boolean): Job[] {
  return is ? jobs.map((job) => ({ ...job, conditional: true })) : jobs;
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

/** `psql` is not `cat dump.sql | psql`. */
function fed(job: Job): Job {
  return { ...job, adrift: true };
}

/** A job with the looks that are piped into it, as in `lsof -ti :3000 | xargs kill`. What `echo` gives may be a password. */
function fedBy(job: Job, stages: Job[][]): Job {
  const isWhole = ([look, ...more]: Job[]): boolean =>
    look?.cd === job.cd && look.prefix === job.prefix && !look.adrift && !more[0] && !lists(LITERAL, look.shape);
  if (!stages.every(isWhole)) return fed(job);
  const feed = stages.flat().map((look) => commandText({ ...look, prefix: "" }));
  return { ...job, prefix: `${job.prefix}${feed.join(" | ")} | `, operands: [...job.operands, ...feed] };
}

function withRedirects(jobs: Job[], redirects: readonly Redirection[], cd: string): Job[] {
  const isFed = redirects.some((each) => each.type !== "Redirect" || each.operator.startsWith("<<"));
  return withShown(
    withOutput(isFed ? jobs.map(fed) : jobs, redirects, cd),
    redirects.some(isDiscarded) ? "filtered" : undefined,
  );
}

function assignmentsOf({ prefix }: Command): Setting[] {
  return prefix.flatMap((part) =>
    part.type === "Assignment" && part.value.type === "Word"
      ? [{ name: part.name, value: part.value.value, text: part.value.text }]
      : [],
  );
}

function commandJobs(words: Word[], own: Setting[], shell: Shell, status: Status): Job[] {
  if (words.length === 0) shell.assigned = [...shell.assigned, ...own];
  if (words.length === 0 || changesShell(shell, words)) return [];
  const job = simpleJob(words);
  const settings = withSettings(withSettings(shell.settings, own), job.settings);
  const inner = scriptIn(words.map(({ value }) => value));
  if (inner !== undefined) {
    const jobs = jobsIn(inner, { ...shell, settings, errexit: false, pipefail: false }, status);
    return jobs.map((innerJob) => ({ ...innerJob, wrapped: innerJob.wrapped || job.wrapped }));
  }
  return [inShell({ ...job, settings, status }, shell)];
}

/** A loop or a condition is one job, the same only when it is written the same. */
function opaqueJob(source: string, shell: Shell, status: Status): Job {
  const text = `sh -c ${quote(source)}`;
  const job = { ...simpleJob([{ value: "sh", text }]), operands: [source], cd: shell.cd, settings: shell.settings };
  const isAdrift = shell.route?.length !== 0 || shell.assigned.some(({ name }) => source.includes(name));
  return { ...job, status, ...(isAdrift ? { adrift: true } : {}) };
}

function withBeside(jobs: Job[], others: Job[]): Job[] {
  return jobs.map((job, nth) =>
    nth === 0 && others.length > 0 ? { ...job, beside: [...(job.beside ?? []), ...others] } : job,
  );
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
      const guard = node.commands.findIndex(
        ({ pos, end }, index) => node.operators[index] === "||" || ASKS.test(source.slice(pos, end)),
      );
      const own = rescued ? hide(status) : status;
      return node.commands.flatMap((part, index) =>
        conditional(nodeJobs(part, source, shell, own), own !== "known" && guard >= 0 && index > guard),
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
      const shown = filters.reduce(
        (jobs, filter) => withShown(jobs, filteredBy(filter)),
        (stages[at] ?? []).map((job, nth) => (at === 0 ? job : nth === 0 ? fedBy(job, stages.slice(0, at)) : fed(job))),
      );
      return withBeside(shown, stages.toSpliced(at, 1).flat());
    }
    case "Function":
    case "TestCommand":
      return [];
    case "For":
    case "While":
      return withBeside(
        [opaqueJob(source.slice(node.pos, node.end), shell, status)],
        statementJobs(node.body.commands, source, { ...shell }, "hidden"),
      );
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

/** With nothing after it on its line, `source .venv/bin/activate` is there for the lines that follow. */
function sourcingJobs(shell: Shell, status: Status): Job[] {
  return sourcesOf(shell).map((text) => ({
    ...inShell(simpleJob([{ value: "source", text }]), { ...shell, sourced: [] }),
    status,
  }));
}

function jobsIn(source: string, shell: Shell, status: Status): Job[] {
  // The parser's first use takes a millisecond, and most commands are only words.
  const words = source.length <= SCRIPT_LIMIT && ONLY_WORDS.test(source) ? source.split(" ").filter(Boolean) : [];
  if (words[0] && !lists(`${KEYWORDS} source .`, words[0]))
    return commandJobs(
      words.map((text) => ({ text, value: text })),
      [],
      shell,
      status,
    );
  const script = source.length > SCRIPT_LIMIT ? undefined : parse(source);
  if (!script || script.errors?.length) return [opaqueJob(source.slice(0, SCRIPT_LIMIT), shell, status)];
  const seen = { exit: false };
  const own = { ...shell, seen };
  const jobs = statementJobs(script.commands, source, own, status);
  if (jobs.length === 0) return sourcingJobs(own, status);
  // `echo failed; exit 1` has no job to answer for its status, so it is one as a whole.
  const whole = seen.exit && jobs.length > 0 && jobs.every(({ role, wrapped }) => role === "look" && !wrapped);
  return whole ? [...jobs, opaqueJob(source, shell, status)] : jobs;
}

/** The commands of a shell string, in order. */
export function scriptJobs(source: string, settings: Setting[] = []): Job[] {
  return jobsIn(source, freshShell(settings), "known");
}
