import { TIMEOUT_SECONDS } from "../agent.ts";

const HEADING = "// Written by `borg setup opencode`; add --remove to take it out. Changes here are overwritten.";
const COMMAND_LINE = /^const COMMAND = (\[.*\]);$/m;

/** The module that opencode loads. It passes events to `borg hook opencode`, and lets no fault of its own out. */
export function pluginSource(command: string[]): string {
  return `${HEADING}
import { execFile } from "node:child_process";

const COMMAND = ${JSON.stringify([...command, "hook", "opencode"])};
const EDIT_TOOLS = ["edit", "write", "patch", "apply_patch", "multiedit"];

function ask(event) {
  return new Promise((resolve) => {
    const options = { timeout: ${TIMEOUT_SECONDS * 1000}, killSignal: "SIGKILL" };
    const child = execFile(COMMAND[0], COMMAND.slice(1), options, (fault, stdout) => resolve(fault ? "" : stdout));
    child.stdin.on("error", () => {});
    child.stdin.end(JSON.stringify(event));
  })
    .then((answer) => JSON.parse(answer || "{}") ?? {})
    .catch(() => ({}));
}

const softly = (hook) => (input, output) => hook(input, output).catch(() => {});

export const BorgPlugin = async ({ directory }) => {
  const starts = new Map();
  const briefs = new Map();
  const report = (event, { sessionID, callID }, fields) => ask({ event, sessionID, callID, directory, ...fields });

  const reasonToHold = softly(async (call, { args }) => {
    if (call.tool !== "bash") return undefined;
    const { deny } = await report("proposed", call, { command: args.command, workdir: args.workdir });
    if (!deny) starts.set(call.callID, Date.now());
    return deny;
  });

  return {
    "tool.execute.before": async (call, output) => {
      const reason = await reasonToHold(call, output);
      if (reason) throw new Error(reason);
    },
    "tool.execute.after": softly(async (call, result) => {
      if (EDIT_TOOLS.includes(call.tool)) await report("edited", call);
      if (call.tool !== "bash") return;
      const durationMs = Date.now() - starts.get(call.callID);
      starts.delete(call.callID);
      const { command, workdir } = call.args;
      const { exit, outputPath } = result.metadata ?? {};
      const ran = { command, workdir, exit, outputPath, durationMs, output: result.output };
      const { context } = await report("finished", call, ran);
      if (context) result.output += "\\n" + context;
    }),
    // The system prompt is built for every request, and must not change between them.
    "experimental.chat.system.transform": softly(async (session, { system }) => {
      if (!session.sessionID) return;
      if (!briefs.has(session.sessionID)) briefs.set(session.sessionID, report("started", session));
      const { context } = await briefs.get(session.sessionID);
      if (context) system.push(context);
    }),
    "experimental.session.compacting": softly(async (session, output) => {
      const { context } = await report("compacting", session);
      if (context) output.context.push(context);
    }),
    "shell.env": softly(async ({ sessionID }, { env }) => {
      if (sessionID && !process.env.BORG_SESSION_ID) env.BORG_SESSION_ID = sessionID;
    }),
    event: softly(async ({ event: { type, properties } }) => {
      if (type === "session.deleted") briefs.delete(properties.info.id);
      if (type !== "session.compacted") return;
      briefs.set(properties.sessionID, report("started", properties, { compacted: true }));
      await briefs.get(properties.sessionID);
    }),
  };
};
`;
}

export function isPlugin(text: string): boolean {
  return text.startsWith(HEADING);
}

/** The program that an installed plugin starts. */
export function pluginProgram(text: string): string | undefined {
  const list = isPlugin(text) ? COMMAND_LINE.exec(text)?.[1] : undefined;
  return list && String(JSON.parse(list)[0]);
}
