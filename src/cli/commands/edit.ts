import { editScar } from "../../app/records/edit.ts";
import { editedPhrase } from "../../views/wording.ts";
import type { Call } from "../command.ts";
import { here } from "../here.ts";
import { print } from "../output.ts";
import { valuesOf } from "../parse-call.ts";

export default async function edit(call: Call): Promise<number> {
  const { context, session } = await here();
  const changes = { only: valuesOf(call, "only"), drop: valuesOf(call, "drop"), steps: valuesOf(call, "step") };
  print(editedPhrase(editScar(context, call.operands[0] ?? "", changes, session)));
  return 0;
}
