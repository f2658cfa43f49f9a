import { serve } from "../../sources/agents/mcp.ts";
import { explain } from "../here.ts";
import { VERSION } from "../version.ts";

export default async function mcp(): Promise<number> {
  await serve(VERSION, explain);
  return 0;
}
