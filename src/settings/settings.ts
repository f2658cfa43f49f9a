export const SETTINGS_LIMIT = 256 * 1024;

/** In the lists of programs to wrap, this stands for every script of the repository. */
export const OWN_SCRIPTS = "./*";

export interface Settings {
  /** Commands that borg only runs, by their first words or their shape. */
  ignore: string[];
  openHours: number;
  quiet: boolean;
  errorPatterns: string[];
  noisePatterns: string[];
  /** Stop an agent, once, from repeating an invocation that is known to fail. */
  hold: boolean;
  /** The programs that a shell's set-up wraps, in place of the usual ones. */
  wrap: string[] | null;
  wrapAlso: string[];
  wrapNever: string[];
  /** Write a fix to the repository's shared file once it has worked twice. */
  autoShare: boolean;
  maxRecords: number;
  gitBudgetMs: number;
  /** Those of the patterns that only the repository's file has. */
  foreignPatterns?: string[];
}

export type SettingName = Exclude<keyof Settings, "foreignPatterns">;

export const DEFAULTS: Settings = {
  ignore: [],
  openHours: 24,
  quiet: false,
  errorPatterns: [],
  noisePatterns: [],
  hold: false,
  wrap: null,
  wrapAlso: [],
  wrapNever: [],
  autoShare: false,
  maxRecords: 2000,
  gitBudgetMs: 1500,
};

export interface LoadedSettings {
  settings: Settings;
  /** Each as `path:line:column: what is wrong`. */
  problems: string[];
}

/** Earlier settings with a file's values laid over them. Its lists add to theirs. */
export function merged(settings: Settings, values: Partial<Settings>, trusted: boolean): Settings {
  const entries = Object.entries(values).map(([name, value]) => {
    const earlier = settings[name as keyof Settings];
    return [name, Array.isArray(value) && Array.isArray(earlier) ? [...earlier, ...value] : value];
  });
  const { errorPatterns = [], noisePatterns = [] } = values;
  const own = [...settings.errorPatterns, ...settings.noisePatterns];
  const foreignPatterns = trusted ? [] : [...errorPatterns, ...noisePatterns].filter((each) => !own.includes(each));
  const foreign = foreignPatterns.length > 0 ? { foreignPatterns } : {};
  return { ...settings, ...Object.fromEntries(entries), ...foreign };
}
