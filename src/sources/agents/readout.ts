import type { Readout } from "../../learning/ledger.ts";
import { printable } from "../../support/printable.ts";
import { typedName } from "./hint-line.ts";

function line(label: string, ids: string[], except: string[], remedy = ""): string[] {
  const left = ids.filter((id) => !except.includes(id)).map((id) => printable(id, 16));
  return left.length > 0 ? [`${label}: ${left.join(", ")}${remedy}`] : [];
}

/** What became of a session's hints. Empty for a session that had none. */
export function readoutView({ named, opened, acted, held }: Readout): string {
  const remedy = `; record what came of each with \`${typedName()} outcome ID applied|failed|ignored\``;
  return [
    ...line("read", opened, []),
    ...line("never opened", named, opened),
    ...line("READ WITH NO OUTCOME RECORDED", opened, acted, remedy),
    ...line("held an act", held, []),
  ].join("\n");
}
