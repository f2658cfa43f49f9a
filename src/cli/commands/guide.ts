import { relative, resolve } from "node:path";
import { type Block, blockIn, defaultFile } from "../../app/guide/block.ts";
import { guideHere } from "../../app/guide/known.ts";
import { NAME } from "../../support/name.ts";
import { printable } from "../../support/printable.ts";
import { Misuse } from "../../support/refusal.ts";
import { guideJson, guideText, NO_GUIDE } from "../../views/guide.ts";
import { counted } from "../../views/phrases.ts";
import type { Call } from "../command.ts";
import { here, workingDirectory } from "../here.ts";
import { print, printJson, printRecords, warn, write } from "../output.ts";

function writeBlock(block: Block, name: string): string {
  const { state, items, unshared, dropped } = block;
  if (state === "none")
    return `Nothing was written: no set-up or command is known yet. \`${NAME} learn\` reads past sessions.`;
  if (state === "current") return `The guide in ${name} is up to date.`;
  block.write();
  if (items === 0) return `Removed the guide from ${name}: nothing that is known here bears it out.`;
  const wrote = `Wrote ${counted(items, "line")} to the guide in ${name}${dropped > 0 ? `, and dropped ${dropped}` : ""}.`;
  return unshared === 0
    ? wrote
    : `${wrote} Only your store knows ${unshared} of them; after \`${NAME} share\`, a colleague's \`--write\` keeps those too.`;
}

export default async function guide({ operands: [file], flags }: Call): Promise<number> {
  const asked = ["json", "write", "check"].filter((flag) => flags[flag]);
  if (asked.length > 1) throw new Misuse(`--${asked[0]} and --${asked[1]} cannot be given together`);
  if (file !== undefined && !flags.write && !flags.check) throw new Misuse("a FILE needs --write or --check");
  if (file === "") throw new Misuse("FILE cannot be empty");
  const { context } = await here();
  if (!flags.write && !flags.check) {
    const known = guideHere(context);
    if (flags.json) printJson(guideJson(known));
    else if (guideText(known)) printRecords(guideText(known));
    else write(2, `${NO_GUIDE}\n`);
    return 0;
  }

  const path = file === undefined ? defaultFile(context.workspace.root) : resolve(workingDirectory(), file);
  const name = printable(file ?? relative(workingDirectory(), path), 300);
  const block = blockIn(path, name, context);
  if (flags.write) print(writeBlock(block, name));
  if (flags.write || block.state === "current" || block.state === "none") return 0;
  const trouble = block.state === "missing" ? `${name} has no guide` : `the guide in ${name} is stale`;
  warn(`${trouble}; run \`${NAME} guide --write${file === undefined ? "" : ` ${name}`}\``);
  return 1;
}
