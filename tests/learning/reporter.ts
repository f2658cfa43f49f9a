import { join } from "node:path";
import { Repository } from "../world.ts";

/** An agent that tells its hook of commands and their output. Nothing is run. */
export class Reporter {
  dir = ".";
  session = 0;

  constructor(repo = new Repository()) {
    this.repo = repo;
  }

  /** Goes on in another session. */
  anew() {
    this.session++;
    return this;
  }

  send(fields) {
    const event = { session_id: `talk-${this.session}`, cwd: join(this.repo.cwd, this.dir), ...fields };
    const answer = this.repo.ok("borg hook claude", JSON.stringify(event));
    return answer ? JSON.parse(answer).hookSpecificOutput.additionalContext : "";
  }

  /** What the hint says to do. */
  report(command, fields) {
    const told = this.send({ tool_name: "Bash", tool_input: { command }, ...fields });
    return told.replace(/^.* was hit before; | \(details: .*$/gs, "");
  }

  fails(command, output) {
    return this.report(command, { hook_event_name: "PostToolUseFailure", error: `Exit code 1\n${output}` });
  }

  passes(command, stdout = "") {
    return this.report(command, { hook_event_name: "PostToolUse", tool_response: { stdout, stderr: "" } });
  }

  brief() {
    return this.send({ hook_event_name: "SessionStart", source: "startup" });
  }
}
