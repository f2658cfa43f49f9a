import { quote } from "../../../command/quote.ts";
import { scriptIn } from "../../../command/shell-call.ts";
import { countOf, directoryFrom, fieldsOf, joined, listOf, type Payload, textOf } from "../../agents/payload.ts";
import { editsOfPatch } from "../edits/apply-patch.ts";
import type { Action } from "../transcript.ts";
import { addOutput, type Running } from "./running.ts";

const SHELL_TOOLS = ["exec_command", "shell_command", "shell", "container.exec"];
const PATCH_COMMAND = /^apply_?patch\s/;
const PATCHED = "Success. Updated the following files:";
const HEADER_END = /^Output:(?:\n|$)/m;
const STATUS = /^(?:Process exited with code|Exit code:) (-?\d+)$/m;
const STILL_RUNNING = /^Process running with session ID (\d+)$/m;
const CUT = /^(?:Warning: truncated output.*\n)?Total output lines: \d+\n+|…\d+ (?:tokens|chars) truncated…/g;
const TIMED_OUT = /^command timed out after /;
const CTRL_C = "\x03";

type Call = { id: unknown } & ({ patch: string; cwd: string } | (Running & { interrupted?: boolean }));

export function commandOf(words: unknown): string | undefined {
  if (!Array.isArray(words)) return textOf(words);
  const argv = words.map(String);
  return scriptIn(argv) ?? argv.map(quote).join(" ");
}

/** What the model was told: JSON from the oldest tool, else a header and the output. A denied call has neither. */
function replyOf(given: unknown): { output: string; status: unknown; process?: string | undefined } {
  const text = textOf(given) ?? textOf(fieldsOf(given).content) ?? joined(...listOf(given).map((part) => part.text));
  const { output, metadata } = text.startsWith("{") ? fieldsOf(text) : {};
  if (typeof output === "string") return { output, status: fieldsOf(metadata).exit_code };
  const end = HEADER_END.exec(text);
  const header = text.slice(0, end?.index ?? 0);
  const status = STATUS.exec(header)?.[1];
  return {
    output: text.slice(header.length + (end?.[0].length ?? 0)),
    status: status && Number(status),
    process: STILL_RUNNING.exec(header)?.[1],
  };
}

/** The model's calls and their replies, which is all that Codex kept of a command before about 0.149. */
export class CodexCalls {
  private readonly waiting = new Map<unknown, Call>();
  private readonly running = new Map<string, Call>();

  begin({ type, name, call_id: id, ...payload }: Payload, folder: string | undefined, start: number): void {
    const input = fieldsOf(payload.arguments ?? payload.action);
    if (name === "write_stdin") {
      const polled = this.running.get(String(input.session_id));
      if (polled) this.waiting.set(id, Object.assign(polled, { interrupted: textOf(input.chars)?.includes(CTRL_C) }));
      return;
    }
    const cwd = directoryFrom(folder, input.workdir ?? input.working_directory);
    const words = input.cmd ?? input.command;
    const command = type === "local_shell_call" || SHELL_TOOLS.includes(String(name)) ? commandOf(words) : undefined;
    const inShell = command && PATCH_COMMAND.test(command) ? [words].flat().at(-1) : undefined;
    const patch = textOf(name === "apply_patch" ? (payload.input ?? input.input) : inShell);
    if (cwd && patch) this.waiting.set(id, { id, patch, cwd });
    else if (cwd && command) this.waiting.set(id, { id, command, cwd, start, output: "" });
  }

  /** What a reply has ended, with the ID of the call that began it. */
  end({ call_id, output: given }: Payload, session: string, ms: number): [id: unknown, Action[]] | undefined {
    const call = this.waiting.get(call_id);
    if (!call) return undefined;
    this.waiting.delete(call_id);
    const { output, status, process } = replyOf(given);
    if ("patch" in call) {
      const edits = output.includes(PATCHED) ? editsOfPatch(call.patch, call.cwd) : [];
      return [call.id, edits.map((edit) => ({ kind: "edit", session, ms, ...edit }))];
    }
    addOutput(call, output.replace(CUT, "\n"));
    if (typeof status !== "number") {
      if (process) this.running.set(process, call);
      return undefined;
    }
    for (const [key, other] of this.running) if (other === call) this.running.delete(key);
    const { id, ...ran } = call;
    const interrupted = !!ran.interrupted || status < 0 || TIMED_OUT.test(output);
    return [id, [{ kind: "command", session, ms, ...ran, exit: countOf(status) ?? null, interrupted }]];
  }
}
