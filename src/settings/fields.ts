import * as v from "valibot";
import { OWN_SCRIPTS, type SettingName } from "./settings.ts";

/** A repository's file is a stranger's, and may not set these. */
export const USER_ONLY: string[] = [
  "wrap",
  "wrapAlso",
  "wrapNever",
  "autoShare",
  "maxRecords",
  "gitBudgetMs",
] satisfies SettingName[];

/** Of a repository. Even in linear time, a match costs as much as its pattern is long. */
const LONGEST_PATTERN = 1000;
const NO_TEXT = "must hold only strings, none of them empty";

function number(least: number, most: number): v.GenericSchema {
  const problem = `must be a number from ${least} to ${most}`;
  return v.pipe(v.number(problem), v.minValue(least, problem), v.maxValue(most, problem));
}

function boolean(): v.GenericSchema {
  return v.boolean("must be true or false");
}

function listOf(item: v.GenericSchema): v.GenericSchema {
  return v.array(item, "must be a list");
}

function programs(): v.GenericSchema {
  const problem = `must hold only names of programs, or "${OWN_SCRIPTS}"`;
  const isProgram = (name: string): boolean => name === OWN_SCRIPTS || /^(?:[\w.+-]*\/)*\w[\w.+-]*$/.test(name);
  return listOf(v.pipe(v.string(problem), v.check(isProgram, problem)));
}

function faultIn(pattern: string): string | undefined {
  try {
    new RegExp(pattern);
    return undefined;
  } catch (fault) {
    return (fault as Error).message;
  }
}

function patterns(trusted: boolean): v.GenericSchema {
  return listOf(
    v.pipe(
      v.string(NO_TEXT),
      v.nonEmpty(NO_TEXT),
      v.check(
        (pattern) => !faultIn(pattern),
        ({ input }) => `holds a bad pattern: ${faultIn(input)}`,
      ),
      v.check(
        (pattern) => trusted || pattern.length <= LONGEST_PATTERN,
        `holds a pattern of more than ${LONGEST_PATTERN} characters`,
      ),
    ),
  );
}

/** Only the schemas of the settings that a file has are built. */
export const SCHEMAS: Record<SettingName, (trusted: boolean) => v.GenericSchema> = {
  ignore: () => listOf(v.pipe(v.string(NO_TEXT), v.regex(/\S/, NO_TEXT))),
  openHours: () => number(0, 720),
  quiet: boolean,
  errorPatterns: patterns,
  noisePatterns: patterns,
  hold: boolean,
  wrap: programs,
  wrapAlso: programs,
  wrapNever: programs,
  autoShare: boolean,
  maxRecords: () => number(1, 100_000),
  gitBudgetMs: () => number(0, 60_000),
};

export function isSetting(name: string): name is SettingName {
  return Object.hasOwn(SCHEMAS, name);
}

/** What is wrong with a setting's value, and with which item if it is a list. */
export function problemWith(
  name: SettingName,
  value: unknown,
  trusted: boolean,
): { text: string; item: unknown } | undefined {
  const [issue] = v.safeParse(SCHEMAS[name](trusted), value, { abortEarly: true }).issues ?? [];
  return issue && { text: issue.message, item: issue.path?.[0].key };
}
