import { xdgFolder } from "../store/layout.ts";

export const SETTINGS_LIMIT = 256 * 1024;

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
  maxRecords: number;
  gitBudgetMs: number;
}

export const DEFAULTS: Settings = {
  ignore: [],
  openHours: 24,
  quiet: false,
  errorPatterns: [],
  noisePatterns: [],
  hold: false,
  wrap: null,
  maxRecords: 2000,
  gitBudgetMs: 1500,
};

export interface LoadedSettings {
  settings: Settings;
  /** Each as `path:line:column: what is wrong`. */
  problems: string[];
}

export function userSettingsPath(env: Record<string, string | undefined>): string | undefined {
  const folder = xdgFolder(env.XDG_CONFIG_HOME, env.HOME, ".config");
  return folder && `${folder}/config.jsonc`;
}

export function repositorySettingsPath(root: string): string {
  return `${root}/.borg/config.jsonc`;
}

/** The user's settings, overlaid by the repository's. The parser loads only if there is a file. */
export async function loadSettings(
  root: string,
  read: (path: string, limit: number) => Uint8Array | undefined,
): Promise<LoadedSettings> {
  let loaded: LoadedSettings = { settings: DEFAULTS, problems: [] };
  const own = userSettingsPath(process.env);
  for (const path of [own, repositorySettingsPath(root)]) {
    const bytes = path ? read(path, SETTINGS_LIMIT) : undefined;
    if (path && bytes) loaded = (await import("./overlay.ts")).overlay(loaded, { path, bytes, trusted: path === own });
  }
  return loaded;
}
