import { allOf } from "../../packs/output.ts";
import { plain, rowsOf } from "../clean/terminal.ts";

/** The tasks that a runner says have failed, in the output's order. One that it does not name is `""`. */
export function failedTasks(output: string): string[] {
  const signs = allOf("failedTasks").filter(({ has }) => output.includes(has));
  if (signs.length === 0) return [];
  return rowsOf(output).flatMap((row) =>
    signs.flatMap(({ has, line }) => {
      const found = row.includes(has) && line.exec(plain(row).trim());
      return found ? [found[1] ?? ""] : [];
    }),
  );
}
