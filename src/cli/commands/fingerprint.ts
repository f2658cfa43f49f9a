import { ownErrorTest, patternsOf } from "../../app/patterns.ts";
import { nodeFiles } from "../../process/node-files.ts";
import type { Finding } from "../../reading/finding.ts";
import { read } from "../../reading/read.ts";
import { secretMask } from "../../secrets/mask.ts";
import { loadSettings } from "../../settings/load.ts";
import { findingJson } from "../../views/json.ts";
import { type Row, rowsView } from "../../views/record.ts";
import { findCheckout } from "../../workspace/worktree.ts";
import type { Call } from "../command.ts";
import { workingDirectory } from "../here.ts";
import { logIn } from "../input.ts";
import { paint, print, printJson, warn } from "../output.ts";
import { wholeNumber } from "../parse-call.ts";

const KINDS = {
  error: "error",
  assertion: "assertion (it teaches no scar)",
  silent: "silent (no line of the output names an error)",
};

function rowsOf({ causes: [cause, ...others], kind, class: failureClass }: Finding): Row[] {
  return [
    ["Line", cause?.line ?? null],
    ["Rule", cause?.rule ?? null],
    ["Normal form", cause?.normal ?? null],
    ["Fingerprint", cause?.fp ?? null],
    ["Kind", KINDS[kind]],
    ["Class", failureClass],
    ["File", cause?.file ?? null],
    ["Others", ...others.map(({ fp, line }) => `${fp}  ${line}`)],
  ];
}

export default async function fingerprint(call: Call): Promise<number> {
  const exit = wholeNumber(call, "exit", 0, 255);
  const cwd = workingDirectory();
  const { settings, problems } = await loadSettings(findCheckout(cwd, nodeFiles.exists) ?? cwd, nodeFiles.read);
  for (const problem of problems) warn(problem);
  const options = { patterns: patternsOf(settings), mask: secretMask(process.env), ...(exit ? { exit } : {}) };
  const finding = read(logIn(call.operands[0], ownErrorTest(settings)), options);
  if (call.flags.json) printJson(findingJson(finding));
  else print(rowsView(rowsOf(finding), paint));
  return 0;
}
