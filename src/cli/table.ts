import type { Command, Group } from "./command.ts";
import { agents } from "./table/agents.ts";
import { insight } from "./table/insight.ts";
import { remembering } from "./table/remembering.ts";
import { running } from "./table/running.ts";
import { sharing } from "./table/sharing.ts";
import { shells } from "./table/shells.ts";
import { upkeep } from "./table/upkeep.ts";

export const GROUPS: Group[] = [running, remembering, sharing, shells, agents, insight, upkeep];

export const COMMANDS: Command[] = GROUPS.flatMap(({ commands }) => commands);
