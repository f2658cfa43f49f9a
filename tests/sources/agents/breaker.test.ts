import { expect, test } from "bun:test";
import { ERROR, JOB, Repository } from "../../world.ts";
import { Speaker } from "./speakers.ts";

/** Which of so many runs trip the breaker. */
function trips(agent, runs, command = "./job.sh") {
  return Array.from({ length: runs }, () => agent.run(command).includes("third identical failure"));
}

test.each(["claude", "gemini", "cursor", "copilot"])("%s hears of the third identical failure, once", (name) => {
  const agent = new Speaker(new Repository(), name);
  expect(trips(agent, 2)).toEqual([false, false]);
  const line = agent.run("./job.sh");
  expect(line).toContain(ERROR);
  expect(line).not.toContain("\n");
  expect(trips(agent, 3)).toEqual([false, false, false]);
  agent.send(agent.format.edited);
  expect(trips(agent, 3)).toEqual([false, false, true]);
});

test.each([
  ["a pass", (agent) => agent.run("RATES=1 ./job.sh")],
  ["a step", (agent) => agent.run("mkdir ../cache")],
  ["an edit that no event reports", (agent) => agent.world.write("notes.md", "x")],
  ["a compaction", (agent) => agent.send(agent.format.compacting)],
  ["another failure", (agent) => agent.run("sh missing.sh")],
])("%s resets the count", (_, act) => {
  const agent = new Speaker(new Repository());
  trips(agent, 2);
  act(agent);
  expect(trips(agent, 3)).toEqual([false, false, true]);
});

test("looking around does not, nor does another session", () => {
  const repo = new Repository();
  const agent = new Speaker(repo);
  trips(agent, 2);
  for (const command of ["cat state", "git status", "grep nothing state"]) agent.run(command);
  expect(trips(new Speaker(repo, "claude", "other"), 1)).toEqual([false]);
  expect(trips(agent, 1)).toEqual([true]);
});

test("an edit on the failing line itself makes another attempt", () => {
  const agent = new Speaker(new Repository());
  expect(trips(agent, 3, "echo '#' | tee -a job.sh && ./job.sh")).toEqual([false, false, false]);
});

test("wrapped failures count", () => {
  expect(trips(new Speaker(new Repository()), 3, JOB)).toEqual([false, false, true]);
});
