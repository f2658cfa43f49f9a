import { Database } from "bun:sqlite";
import { expect, test } from "bun:test";
import fc from "fast-check";
import { hunksOfDiff } from "../../../src/sources/transcripts/edits/hunks.ts";
import { wholeTexts } from "../../../src/sources/transcripts/edits/whole-texts.ts";
import { findTranscripts } from "../../../src/sources/transcripts/find.ts";
import { diff } from "../../../src/support/diff.ts";
import { ERROR, World } from "../../world.ts";
import { call, exec, FAILS, HUNK, item, PATCH, reply, rollout, timed } from "./sessions.ts";

const FAILED = { kind: "command", command: "./job.sh", cwd: "/shop", exit: 1, output: expect.stringContaining(ERROR) };
const EDITED = {
  kind: "edit",
  path: "/shop/state",
  shown: [{ before: ["the rates table is empty\n"], after: ["ok\n"] }],
};
const PATCHED = "Success. Updated the following files:\nM state\n";

async function actionsIn(files, world = new World()) {
  for (const [name, text] of Object.entries(files)) world.write(name, text);
  const found = findTranscripts([world.cwd], (_, fault) => expect.unreachable(fault));
  const actions = found.map((transcript) => Array.fromAsync(transcript.actions(() => expect.unreachable())));
  return (await Promise.all(actions)).flat();
}

const started = call("exec_command", "a", { cmd: "./job.sh" }, reply("running with session ID 7", `${ERROR}\n`));
const polled = call("write_stdin", "b", { session_id: 7, chars: "" }, reply("exited with code 1"));
const argv = { command: ["bash", "-lc", "./job.sh"] };
const json = (output, exit_code) => JSON.stringify({ output, metadata: { exit_code } });
const patching = [
  { type: "custom_tool_call", name: "apply_patch", call_id: "p", input: PATCH },
  { type: "custom_tool_call_output", call_id: "p", output: PATCHED },
];
const patchEnd = { type: "patch_apply_end", call_id: "p", changes: { "/shop/state": { unified_diff: HUNK } } };

test.each([
  ["a call", [exec(FAILS)], [FAILED]],
  ["a call that ends in a poll", [started, polled], [FAILED]],
  ["a call that never ends", [started], []],
  ["a denied call", [call("exec_command", "a", { cmd: "./job.sh" }, "exec_command failed: Rejected")], []],
  ["output that quotes a header", [exec(["./job.sh", 1, reply("exited with code 0", ERROR)])], [FAILED]],
  [
    "Ctrl-C",
    [started, call("write_stdin", "b", { session_id: 7, chars: "\x03" }, reply("exited with code 1"))],
    [{ interrupted: true }],
  ],
  ["the shell tool", [call("shell", "a", argv, json(ERROR, 1))], [FAILED]],
  [
    "shell_command",
    [call("shell_command", "a", { command: "./job.sh", workdir: "api" }, `Exit code: 1\nOutput:\n${ERROR}`)],
    [{ ...FAILED, cwd: "/shop/api" }],
  ],
  ["an item and its call", [exec(FAILS)[0], item("/shop", FAILS), exec(FAILS)[1]], [FAILED]],
  ["an item after its poll", [started, polled, item("/shop", FAILS, "a")], [FAILED]],
  ["an item before its poll", [started, item("/shop", FAILS, "a"), polled], [FAILED]],
  ["a patch", [patching], [EDITED]],
  ["a patch and its event", [patching[0], patchEnd, patching[1]], [EDITED]],
  ["a patch through the shell", [call("shell", "a", { command: ["apply_patch", PATCH] }, json(PATCHED, 0))], [EDITED]],
  ["a patch that failed", [patching[0], { ...patching[1], output: "apply_patch verification failed" }], []],
])("Codex: %s", async (_, payloads, actions) => {
  expect(await actionsIn({ "rollout-a.jsonl": rollout({ cwd: "/shop" }, payloads) })).toMatchObject(actions);
});

const ended = `${ERROR}\n<shellId: 3 completed with exit code 1>`;

test.each([
  ["a trailer", [["bash", { command: "./job.sh" }, ended]], [FAILED]],
  ["the oldest trailer", [["bash", { command: "./job.sh" }, `${ERROR}\n<exited with exit code 1>`]], [FAILED]],
  [
    "a command that is read twice after its call",
    [
      ["bash", { command: "./job.sh" }, `${ERROR}\n<command with shellId: 3 is still running after 30 seconds.>`],
      ["read_bash", { shellId: "3" }, "<shellId: 3 completed with exit code 1>"],
      ["read_bash", { shellId: "3" }, "<shellId: 3 completed with exit code 1>"],
    ],
    [FAILED],
  ],
  ["an edit", [["edit", { path: "/shop/state" }, "@@ -1,2 +1,2 @@\n-the rates table is empty\n+ok\n \n"]], [EDITED]],
  ["a view, which also shows a diff", [["view", { path: "/shop/state" }, HUNK]], []],
  [
    "a patch of two files",
    [["apply_patch", PATCH.replace("*** End", "*** Add File: new\n+x\n*** End"), ""]],
    [EDITED, { path: "/shop/new", shown: { before: null, after: "x\n" } }],
  ],
])("Copilot: %s", async (_, calls, actions) => {
  const rows = calls.flatMap(([toolName, given, detailedContent], toolCallId) => [
    { type: "tool.execution_start", data: { toolCallId, toolName, arguments: given } },
    { type: "tool.execution_complete", data: { toolCallId, success: true, result: { detailedContent } } },
  ]);
  const text = timed([{ type: "session.start", data: { context: { cwd: "/shop" } } }, ...rows]);
  expect(await actionsIn({ "a/events.jsonl": text })).toMatchObject(actions);
});

test("Gemini: one file, in a folder that is named by a hash", async () => {
  const trailer = "Error: (none)\nExit Code: 1\nSignal: (none)\nBackground PIDs: (none)\nProcess Group PGID: 9";
  const output = `Command: ./job.sh\nDirectory: (root)\nOutput: ${ERROR}\n${trailer}`;
  const toolCalls = [
    {
      name: "run_shell_command",
      args: { command: "./job.sh" },
      result: [{ functionResponse: { response: { output } } }],
    },
    { name: "replace", args: { file_path: "/shop/state" }, resultDisplay: { fileDiff: HUNK } },
    { name: "replace", args: { file_path: "/shop/state", old_string: "the rates table is empty", new_string: "ok" } },
  ].map((each, id) => ({ ...each, id, status: "success" }));
  const text = `\ufeff${JSON.stringify({ sessionId: "a", messages: [{ type: "gemini", toolCalls }] }, null, 2)}`;
  expect(await actionsIn({ [`${Bun.SHA256.hash("/shop", "hex")}/chats/session-a.json`]: text })).toMatchObject([
    { ...FAILED, output: ERROR, interrupted: false },
    EDITED,
    EDITED,
  ]);
});

test("opencode: another channel's database, and the files that came before it", async () => {
  const part = (tool, input, metadata) =>
    JSON.stringify({ type: "tool", tool, state: { status: "completed", input, metadata, output: ERROR } });
  const world = new World();
  const database = new Database(`${world.cwd}/opencode-dev.db`);
  database.run("CREATE TABLE session (id, directory); CREATE TABLE part (id, session_id, time_created, data)");
  database.run("INSERT INTO session VALUES ('ses_a', '/shop')");
  const files = [{ filePath: "/shop/state", type: "update", patch: HUNK }];
  database.run("INSERT INTO part VALUES ('p', 'ses_a', 1, ?)", [part("apply_patch", {}, { files })]);
  const older = {
    "storage/session/global/ses_a.json": "{}",
    "storage/session/global/ses_b.json": '{"directory":"/shop"}',
    "storage/message/ses_b/msg_a.json": "{}",
    "storage/part/msg_a/prt_a.json": part("bash", { command: "./job.sh" }, { exit: 1 }),
  };
  expect(await actionsIn(older, world)).toMatchObject([EDITED, FAILED]);
});

function claudeCall(name, input, content, toolUseResult) {
  return timed([
    { type: "assistant", cwd: "/shop", message: { content: [{ type: "tool_use", id: "a", name, input }] } },
    { type: "user", toolUseResult, message: { content: [{ type: "tool_result", tool_use_id: "a", content }] } },
  ]);
}

test.each([
  ["Command running in background with ID: b1. Output is being written to: b1.output", true],
  ["Command did not complete within its 2s timeout and was moved to the background (ID: b1).", true],
  ["Command was moved to the background (ID: b1).", true],
  ["Command was manually backgrounded by user with ID: b1.", true],
  ["ok: a job is moved to the background (ID: 3)", false],
])("Claude Code: a subagent is told %p", async (text, background) => {
  const rows = claudeCall("Bash", { command: "./job.sh" }, text);
  expect(await actionsIn({ "agent-a.jsonl": rows })).toMatchObject([{ background }]);
});

test("Claude Code: an edit without the original file", async () => {
  const structuredPatch = [{ oldStart: 1, lines: ["-the rates table is empty", "+ok"] }];
  const rows = claudeCall("Edit", { file_path: "/shop/state" }, "", { originalFile: null, structuredPatch });
  expect(await actionsIn({ "a.jsonl": rows })).toMatchObject([EDITED]);
});

test("a hunk gets back the file's own indentation and the lines around it, whether or not the file has the edit", () => {
  const manglings = [
    (line) => line,
    (line) => line.replace(/^\t+/, (tabs) => "  ".repeat(tabs.length)),
    (line) => line.slice(1),
  ];
  const property = fc.property(
    fc.array(fc.integer({ min: 1, max: 3 }), { minLength: 3, maxLength: 30 }),
    fc.nat(),
    fc.constantFrom(0, 1),
    fc.constantFrom(...manglings),
    (depths, at, removed, mangle) => {
      const lines = depths.map((depth, nth) => `${"\t".repeat(depth)}line ${nth}\n`);
      const sides = [lines, lines.toSpliced(at % lines.length, removed, "\t\tnew\n")];
      const [before, after] = sides.map((side) => side.join(""));
      const shown = sides.map((side) => side.map(mangle).join(""));
      const hunks = hunksOfDiff(diff().createPatch("a", ...shown, "", "", { context: 1 }));
      for (const today of [before, after]) expect(wholeTexts(hunks, today)).toEqual({ before, after });
    },
  );
  fc.assert(property, { seed: 5, numRuns: 200 });
});
