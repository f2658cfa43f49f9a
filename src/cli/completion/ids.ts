import { search } from "../../app/records/search.ts";
import type { ShellName } from "../../sources/shell/shell.ts";
import { printable } from "../../support/printable.ts";
import { here } from "../here.ts";

/** A shared record's ID is a stranger's text, and bash inserts a completion unquoted. */
const PLAIN_ID = /^\w+$/;

/** This repository's IDs, one a line, each with a description where the shell can show one. */
export async function idLines(shell: ShellName): Promise<string> {
  const described = search((await here()).context, [], false).map((record) => ({
    id: record.id,
    about: printable(record.kind === "scar" ? record.error_line : `protocol: ${record.cmd}`, 70),
  }));
  return [...described.filter(({ id }) => PLAIN_ID.test(id)), { id: "last", about: "The latest one here" }]
    .map(({ id, about }) => (shell === "bash" ? id : `${id}${shell === "zsh" ? ":" : "\t"}${about}`))
    .join("\n");
}
