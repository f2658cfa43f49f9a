import { addNote } from "../../app/records/note.ts";
import { mainJob } from "../../command/parse.ts";
import { scriptJobs } from "../../command/script.ts";
import { MASK } from "../../secrets/mask.ts";
import type { Settings } from "../../settings/settings.ts";
import { parseNotes } from "../../sources/shell/notes.ts";
import { NOTED } from "../../sources/shell/variable.ts";
import { isListed } from "../../sources/shell/wrap-list.ts";
import { NAME } from "../../support/name.ts";
import { Refusal } from "../../support/refusal.ts";
import { quotedError } from "../../views/wording.ts";
import type { Call } from "../command.ts";
import { here } from "../here.ts";
import { print } from "../output.ts";

/** Watching does not help with `python3 -c`, which is passed over on purpose, nor with a launcher such as `env`. */
function whyNotLast(program: string, settings: Settings): string {
  const isName = /^\w[\w.+-]*$/.test(program);
  const mayWatch = isName && !isListed(program, settings) && mainJob(scriptJobs(`${program} x`))?.shape !== "x";
  const what = isName ? `\`${program}\`` : "its command";
  const how = `${mayWatch ? `after \`${NAME} watch ${program}\`, or ` : ""}with \`${NAME} run --\` in front`;
  return `the last error was not seen, as ${what} was not observed; run it again ${how}, or give an older scar's ID`;
}

export default async function note({ operands: [id = "", ...words] }: Call): Promise<number> {
  const unseen = id === "last" && parseNotes(process.env[NOTED] ?? "")?.unseen;
  const { context, session } = await here();
  if (unseen) throw new Refusal(whyNotLast(unseen, context.settings));
  const scar = addNote(context, id, words.join(" "), session);
  print(`${scar.note ? "Noted on" : "Removed the note from"} scar ${scar.id}: ${quotedError(scar.error_line)}`);
  if (scar.note?.includes(MASK) && !words.join(" ").includes(MASK))
    print(`What looked like a secret was masked, so the note reads: ${scar.note}`);
  return 0;
}
