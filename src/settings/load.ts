import { xdgFolder } from "../support/xdg.ts";
import { plainValues } from "./plain.ts";
import { DEFAULTS, type LoadedSettings, merged, SETTINGS_LIMIT } from "./settings.ts";

export function userSettingsPath(env: Record<string, string | undefined>): string | undefined {
  const folder = xdgFolder(env.XDG_CONFIG_HOME, env.HOME, ".config");
  return folder && `${folder}/config.jsonc`;
}

export function repositorySettingsPath(root: string): string {
  return `${root}/.borg/config.jsonc`;
}

/** The user's settings, overlaid by the repository's. */
export async function loadSettings(
  root: string,
  read: (path: string, limit: number) => Uint8Array | undefined,
): Promise<LoadedSettings> {
  let loaded: LoadedSettings = { settings: DEFAULTS, problems: [] };
  const own = userSettingsPath(process.env);
  for (const path of [own, repositorySettingsPath(root)]) {
    const bytes = path ? read(path, SETTINGS_LIMIT) : undefined;
    if (!path || !bytes) continue;
    const trusted = path === own;
    const values = bytes.length > SETTINGS_LIMIT ? undefined : plainValues(bytes, trusted);
    if (values) loaded = { ...loaded, settings: merged(loaded.settings, values, trusted) };
    else loaded = (await import("./overlay.ts")).overlay(loaded, { path, bytes, trusted });
  }
  return loaded;
}
