import { addNote } from "../../app/records/note.ts";
import { MASK } from "../../secrets/mask.ts";
import { quotedError } from "../../views/wording.ts";
import type { Call } from "../command.ts";
import { here } from "../here.ts";
import { print } from "../output.ts";

export default async function note({ operands: [id = "", ...words] }: Call): Promise<number> {
  const { context, session } = await here();
  const scar = addNote(context, id, words.join(" "), session);
  print(`${scar.note ? "Noted on" : "Removed the note from"} scar ${scar.id}: ${quotedError(scar.error_line)}`);
  if (scar.note?.includes(MASK) && !words.join(" ").includes(MASK))
    print(`What looked like a secret was masked, so the note reads: ${scar.note}`);
  return 0;
}
