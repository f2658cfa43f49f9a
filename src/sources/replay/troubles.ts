import type { Random } from "./random.ts";
import { analysis, cargo, go, jest, pytest, type Tool, tsc } from "./tools.ts";

/** A kind of error. With a subject and a file it becomes one cause. */
export interface Trouble {
  tool: Tool;
  /** The dice give what differs each time it is printed. */
  message(subject: string, random: Random): string;
  /** An edit where it shows or in another file, a command before the tool, or a setting that the tool always needs. */
  cure: "edit here" | "edit elsewhere" | "step" | "setting";
  /** The step or the setting. `era` counts how often the fix has gone stale. */
  remedy?(subject: string, era: number): string;
  /** It stops the program before any other error can show. */
  hides?: true;
}

const temporary = (random: Random): string => `/tmp/tmp${random.hex(8)}`;
const upper = (subject: string): string => subject.toUpperCase();
const pinned = (era: number, mark: string): string => (era > 0 ? `${mark}${era + 1}.0` : "");

export const TROUBLES: Trouble[] = [
  { tool: pytest, cure: "edit here", message: (subject) => `KeyError: '${subject}'` },
  {
    tool: pytest,
    cure: "edit elsewhere",
    message: (subject, random) => `TypeError: cannot serialise ${subject} <lab.Row object at 0x7f${random.hex(10)}>`,
  },
  {
    tool: pytest,
    cure: "edit elsewhere",
    message: (subject, random) =>
      `FileNotFoundError: [Errno 2] No such file or directory: '${temporary(random)}/${subject}.csv'`,
  },
  {
    tool: pytest,
    cure: "step",
    message: (subject) => `ModuleNotFoundError: No module named '${subject}kit'`,
    remedy: (subject, era) => `pip install ${subject}kit${pinned(era, "==")}`,
  },
  {
    tool: pytest,
    cure: "setting",
    message: (subject) => `RuntimeError: no ${subject} backend is configured`,
    remedy: (subject, era) => `${upper(subject)}_BACKEND=local${era + 1}`,
  },
  { tool: analysis, cure: "edit here", message: () => "ZeroDivisionError: float division by zero" },
  {
    tool: analysis,
    cure: "edit elsewhere",
    message: (subject, random) => `ValueError: column '${subject}' has ${random.between(2, 900)} missing values`,
  },
  {
    tool: analysis,
    cure: "step",
    message: (subject) => `FileNotFoundError: [Errno 2] No such file or directory: 'data/${subject}.parquet'`,
    remedy: (subject, era) => `./fetch${era > 0 ? `-v${era + 1}` : ""}.sh ${subject}`,
  },
  {
    tool: analysis,
    cure: "setting",
    message: (subject) => `PermissionError: [Errno 13] Permission denied: '/var/cache/${subject}'`,
    remedy: (subject, era) => `${upper(subject)}_CACHE=.cache${era + 1}`,
  },
  {
    tool: jest,
    cure: "edit here",
    message: (subject) => `TypeError: Cannot read properties of undefined (reading '${subject}')`,
  },
  { tool: jest, cure: "edit elsewhere", message: (subject) => `TypeError: store.${subject} is not a function` },
  {
    tool: jest,
    cure: "step",
    message: (subject) => `Cannot find module '${subject}-ui'`,
    remedy: (subject, era) => `npm install ${subject}-ui${pinned(era, "@")}`,
  },
  {
    tool: tsc,
    cure: "edit here",
    message: (subject) => `TS2339: Property '${subject}' does not exist on type 'Row'.`,
    hides: true,
  },
  { tool: tsc, cure: "edit here", message: () => "TS2532: Object is possibly 'undefined'.", hides: true },
  { tool: cargo, cure: "edit here", message: () => "error[E0308]: mismatched types", hides: true },
  {
    tool: cargo,
    cure: "edit elsewhere",
    message: (subject) => `error[E0599]: no method named \`${subject}\` found for struct \`Row\` in the current scope`,
    hides: true,
  },
  { tool: go, cure: "edit here", message: (subject) => `undefined: ${subject}`, hides: true },
  {
    tool: go,
    cure: "step",
    message: (subject) => `query failed: pq: relation "${subject}" does not exist`,
    remedy: (subject, era) => `make migrate-${subject}${era > 0 ? `-v${era + 1}` : ""}`,
  },
];

/** What fails by chance. */
export const FLAKES = new Map<Tool, (random: Random) => string>([
  [pytest, (random) => `TimeoutError: worker did not answer within ${random.between(20, 60) / 10}s`],
  [analysis, () => "ConnectionResetError: [Errno 104] Connection reset by peer"],
  [jest, (random) => `Error: listen EADDRINUSE: address already in use 127.0.0.1:${random.between(40000, 60000)}`],
  [go, (random) => `read tcp 127.0.0.1:${random.between(40000, 60000)}: i/o timeout`],
]);
