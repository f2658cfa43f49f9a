import type { Random } from "../random.ts";
import { jest, pytest, type Tool } from "../tools.ts";

/** A kind of error that is cured by a step or by another command line. With a subject it becomes one cause. */
export interface Trouble {
  tool: Tool;
  /** The command that meets it, for some piece of the project. */
  command(topic: string): string;
  output(subject: string, topic: string, random: Random): string;
  exit: number;
  /** The step that cures it, or the command that works in place of the one that failed. */
  cure: { step(subject: string): string } | { command(subject: string, topic: string): string };
}

const pytestOf = (topic: string): string => `pytest tests/test_${topic}.py`;
const jestOf = (topic: string): string => `npm test -- web/${topic}.test.ts`;

function raised(tool: Tool, message: (subject: string) => string): Pick<Trouble, "tool" | "output" | "exit"> {
  const output: Trouble["output"] = (subject, topic, random) =>
    tool.failed({ message: message(subject), file: tool.sources.replace("*", "core"), topic }, random);
  return { tool, output, exit: tool.exit };
}

export const TROUBLES: Trouble[] = [
  {
    ...raised(pytest, (subject) => `ModuleNotFoundError: No module named '${subject}kit'`),
    command: pytestOf,
    cure: { step: (subject) => `pip install ${subject}kit` },
  },
  {
    ...raised(jest, (subject) => `Cannot find module '${subject}-ui'`),
    command: jestOf,
    cure: { step: () => "npm ci" },
  },
  {
    ...raised(pytest, (subject) => `OperationalError: no such table: ${subject}`),
    command: pytestOf,
    cure: { step: () => "make migrate" },
  },
  // Nothing in these two says what cures them.
  {
    ...raised(jest, (subject) => `Error: the ${subject} worker refused to start`),
    command: jestOf,
    cure: { step: (subject) => `./scripts/warm.sh --level ${subject.length}` },
  },
  {
    ...raised(pytest, (subject) => `RuntimeError: no ${subject} backend is configured`),
    command: pytestOf,
    cure: { command: (subject, topic) => `LAB_PROFILE=p${subject.length} ${pytestOf(topic)}` },
  },
  {
    tool: pytest,
    command: (topic) => `python -m ${pytestOf(topic)}`,
    output: () => "bash: line 1: python: command not found\n",
    exit: 127,
    cure: { command: (_, topic) => `python3 -m ${pytestOf(topic)}` },
  },
  {
    tool: jest,
    command: (topic) => `gtimeout 60 ${jestOf(topic)}`,
    output: () => "bash: line 1: gtimeout: command not found\n",
    exit: 127,
    cure: { command: (_, topic) => jestOf(topic) },
  },
  {
    tool: pytest,
    command: (topic) => `${pytestOf(topic)} --forked`,
    output: () => "ERROR: usage: pytest [options] [file_or_dir]\npytest: error: unrecognized arguments: --forked\n",
    exit: 4,
    cure: { command: (_, topic) => pytestOf(topic) },
  },
  {
    ...raised(pytest, () => "ImproperlyConfigured: settings are not configured"),
    command: pytestOf,
    cure: { command: (_, topic) => `./scripts/runtests.sh tests/test_${topic}.py` },
  },
];

export const SCRIPTS = ["scripts/warm.sh", "scripts/runtests.sh", "scripts/report.sh"];

/** Steps that cure nothing. The first is run all day. */
export const IDLE_STEPS = [
  "make fmt",
  "./scripts/report.sh",
  "rm -f out.csv",
  "mkdir -p out",
  "git fetch",
  "make docs",
];
