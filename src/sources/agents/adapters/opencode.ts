import type { Agent } from "../agent.ts";
import type { Happening } from "../event.ts";
import { countOf, directoryFrom, type Payload, textOf } from "../payload.ts";

function happening(payload: Payload): Happening | undefined {
  const { event, output } = payload;
  const command = textOf(payload.command);
  if (event === "started") return { kind: event, after: payload.compacted ? "compaction" : "nothing" };
  if (event === "edited" || event === "compacting") return { kind: event };
  if (command && event === "proposed") return { kind: event, command };
  if (!command || event !== "finished" || typeof output !== "string") return undefined;
  return {
    kind: event,
    command,
    output,
    exit: countOf(payload.exit) ?? null,
    // opencode gives null after a timeout or an abort.
    interrupted: payload.exit === null,
    outputFile: textOf(payload.outputPath),
    callId: textOf(payload.callID),
    durationMs: countOf(payload.durationMs),
  };
}

/** opencode has no command hooks. The payloads and answers are those of borg's own plugin. */
export const opencode: Agent = {
  name: "opencode",
  title: "opencode",
  read(payload) {
    const what = happening(payload);
    const cwd = directoryFrom(payload.directory, payload.workdir);
    return what && { ...what, session: textOf(payload.sessionID), cwd };
  },
  context: (context) => ({ context }),
  deny: (deny) => ({ deny }),
  summary: (context) => ({ context }),

  folder: (home, env) => `${env.XDG_CONFIG_HOME || `${home}/.config`}/opencode`,
  files: { user: "plugins/borg.js", project: ".opencode/plugins/borg.js" },
  hooks: "plugin",
  afterSetup: "The plugin is for opencode 1.x; 2.x does not load it.",
  marker: "OPENCODE",
};
