import { OWN_SCRIPTS, type SettingName } from "./settings.ts";

interface Field {
  /** What is wrong with a value, or with one item of a list. */
  problem(value: unknown, trusted: boolean): string | undefined;
  list?: true;
  /** A repository's file is a stranger's, and may not set it. */
  userOnly?: true;
}

/** Of a repository. Even in linear time, a match costs as much as its pattern is long. */
const LONGEST_PATTERN = 1000;

function number(least: number, most: number): Field["problem"] {
  return (value) =>
    typeof value === "number" && value >= least && value <= most
      ? undefined
      : `must be a number from ${least} to ${most}`;
}

function boolean(value: unknown): string | undefined {
  return typeof value === "boolean" ? undefined : "must be true or false";
}

function text(value: unknown): string | undefined {
  return typeof value === "string" && value.trim() !== "" ? undefined : "must hold only strings, none of them empty";
}

function program(value: unknown): string | undefined {
  const isProgram = typeof value === "string" && /^(?:[\w.+-]*\/)*\w[\w.+-]*$/.test(value);
  return isProgram || value === OWN_SCRIPTS ? undefined : `must hold only names of programs, or "${OWN_SCRIPTS}"`;
}

function pattern(value: unknown, trusted: boolean): string | undefined {
  if (typeof value !== "string" || value === "") return text(value);
  try {
    new RegExp(value);
  } catch (fault) {
    return `holds a bad pattern: ${(fault as Error).message}`;
  }
  return !trusted && value.length > LONGEST_PATTERN
    ? `holds a pattern of more than ${LONGEST_PATTERN} characters`
    : undefined;
}

export const FIELDS: Record<SettingName, Field> = {
  ignore: { problem: text, list: true },
  openHours: { problem: number(0, 720) },
  quiet: { problem: boolean },
  errorPatterns: { problem: pattern, list: true },
  noisePatterns: { problem: pattern, list: true },
  hold: { problem: boolean },
  wrap: { problem: program, list: true, userOnly: true },
  wrapAlso: { problem: program, list: true, userOnly: true },
  wrapNever: { problem: program, list: true, userOnly: true },
  maxRecords: { problem: number(1, 100_000), userOnly: true },
  gitBudgetMs: { problem: number(0, 60_000), userOnly: true },
};
