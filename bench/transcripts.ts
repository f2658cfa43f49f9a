import type { Scene } from "./scene.ts";
import type { Trial } from "./timing.ts";

const TURNS = 100;
const SOURCE = "const rate = rates.get(currency) ?? fallback; // a line of a file that the agent has read\n".repeat(
  100,
);

/** A session of about 2 MB, most of it files that were read, with a command in every turn and a fix in every tenth. */
function sessionOf(number: number, cwd: string): string {
  let ms = Date.now() - 90 * 86_400_000 + number * 3_600_000;
  function call(name: string, input: object, content: string, failed = false): string {
    const row = (type: string, block: object, more = {}): string => {
      ms += 1000;
      return JSON.stringify({
        type,
        sessionId: `s${number}`,
        cwd,
        timestamp: new Date(ms),
        message: { content: [block] },
        ...more,
      });
    };
    const result = { type: "tool_result", tool_use_id: "call", is_error: failed, content };
    return `${row("assistant", { type: "tool_use", id: "call", name, input })}\n${row("user", result, { toolUseResult: { stdout: content } })}\n`;
  }
  return Array.from({ length: TURNS }, (_, turn) => {
    const error = `Exit code 1\nError: no table named rates_${String.fromCharCode(97 + (number % 26), 97 + turn / 10)}`;
    const command = ["./job.sh", "./job.sh --seed"][turn % 10] ?? (turn % 2 ? "git status" : "npm test 2>&1 | tail -5");
    return (
      call("Read", { file_path: `${cwd}/job.sh` }, SOURCE) +
      call("Bash", { command }, turn % 10 ? "3 passed in 0.1s" : error, turn % 10 === 0)
    );
  }).join("");
}

/** Gives a scene this many bytes of Claude Code's transcripts. The trial learns them into an empty store. */
export function learning(scene: Scene, bytes: number): Trial {
  for (let number = 0, written = 0; written < bytes; number++) {
    const text = sessionOf(number, scene.cwd);
    scene.write(`../.claude/projects/shop/s${number}.jsonl`, text);
    written += text.length;
  }
  return scene.timed(["sh", "-c", 'rm -rf "$BORG_HOME"; exec "$0" learn', scene.binary]);
}
