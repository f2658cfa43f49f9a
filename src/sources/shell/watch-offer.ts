import { isInPacks } from "../../packs/commands.ts";
import type { Settings } from "../../settings/settings.ts";
import { isNews } from "../../store/once.ts";
import { NAME } from "../../support/name.ts";
import { launchers } from "./init-script.ts";
import { programFile } from "./on-path.ts";
import { isListed } from "./wrap-list.ts";

/** What to say of a program that has failed twice unobserved, the first time that this happens. */
export function watchOffer(program: string, cwd: string, store: string, settings: Settings): string | undefined {
  const startsOthers = program === "env" || launchers().some(({ words }) => words === program);
  if (!/^\w[\w.+-]*$/.test(program) || startsOthers || isInPacks("prompts", program)) return undefined;
  if (isListed(program, settings) || !programFile(program, cwd) || !isNews(store, `watch-${program}`)) return undefined;
  return `\`${program}\` has failed twice, unobserved. To have its fixes remembered: \`${NAME} watch ${program}\``;
}
