import { dirname } from "node:path";
import type { Fix } from "../../learning/fix/fix.ts";
import { kindOf } from "../../learning/fix/kinds.ts";
import { partsOfKind } from "../../learning/fix/part.ts";
import { needsOf } from "../../learning/recall/guide/needs.ts";
import type { Protocol, Scar } from "../../learning/records.ts";
import { anchored, wayOut, wayOutOfProtocol } from "../../store/sharing/confined.ts";
import { isInside } from "../../workspace/locate.ts";
import type { DiskContext } from "../disk-context.ts";
import { ignoredAmong } from "./git.ts";

const ABSOLUTE_PATH = /(?:(?<![\w.*@$)\]}/~-]|\$PWD"?|:(?=\/\/))|\$HOME"?|~)\/[^\s'"`:;,()<>]+/g;
const TEMPORARY = /^(?:\/private)?\/(?:tmp|var\/tmp|var\/folders|run\/user)\//;

/** A path in a temporary folder or beside the clone. Any other, such as `/opt/java` or `~/.cargo`, a colleague may have. */
function localPathIn(text: string, errorLine: string, { workspace: { root }, home }: DiskContext): string | undefined {
  const parent = dirname(root);
  const isLocal = (typed: string): boolean => {
    const path = typed.replace(/^(?:\$HOME"?|~)/, home);
    if (isInside(root, path)) return false;
    if (home.length > 1 && isInside(home, path)) return parent.startsWith(`${home}/`) && isInside(parent, path);
    // Whoever meets an error about `/tmp/cache` needs that very folder.
    return !errorLine.includes(path) && (TEMPORARY.test(path) || (dirname(parent) !== "/" && isInside(parent, path)));
  };
  return text.match(ABSOLUTE_PATH)?.find(isLocal);
}

function outside(path: string | undefined): string | undefined {
  return path && `it needs ${path}, which is outside the repository`;
}

/** Why a fix would not work in a colleague's clone. */
export function whyOnlyHere(fix: Fix, { error_line }: Scar, context: DiskContext): string | undefined {
  const { root } = context.workspace;
  if (partsOfKind(fix.parts, "path").length > 0) return "it takes a folder off this machine's PATH";
  const texts = fix.parts.map((part) => kindOf(part).text(part));
  const path =
    wayOut(anchored(fix, undefined), { root, operandsToo: true }) ?? localPathIn(texts.join(" "), error_line, context);
  if (path) return outside(path);
  // An ignored file with no extension, such as `configure`, is one that a build makes.
  const scripts = partsOfKind(fix.parts, "step").flatMap(({ script = "" }) => (/\w\.\w+$/.test(script) ? script : []));
  const [ignored] = ignoredAmong(
    context,
    needsOf(fix).filter((need) => scripts.includes(need)),
  );
  return ignored && `it runs ${ignored}, which git ignores`;
}

export function whyProtocolOnlyHere(protocol: Protocol, context: DiskContext): string | undefined {
  const clone = { root: context.workspace.root, operandsToo: true };
  return outside(wayOutOfProtocol(protocol, clone) ?? localPathIn(protocol.cmd, "", context));
}
