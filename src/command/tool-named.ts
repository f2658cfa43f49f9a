import { lookUp } from "../packs/commands.ts";
import type { Tool } from "../packs/tool.ts";

export function toolNamed(name: string): Tool | undefined {
  return lookUp(({ tools }) => tools, name)?.[1];
}
