import { expect, test } from "bun:test";
import { Repository } from "../../world.ts";
import { Speaker } from "./speakers.ts";

/** A session that was told three hints: it ignored one, read one, and read and settled one. */
function session(name) {
  const repo = new Repository();
  const agent = new Speaker(repo, name);
  const errors = ["the disk is full", "the ledger is closed", "the clock is wrong"];
  for (const error of errors) repo.teach(error);
  const [unread, read, settled] = errors.map((error) => {
    repo.state(error);
    return /borg show (\w+)/.exec(agent.run("./job.sh"))[1];
  });
  agent.run(`borg show ${read.slice(0, 6)} | head`);
  agent.run(`borg show --json ${settled} && borg outcome ${settled} ignored`);
  agent.run(`false && borg show ${unread}`);
  agent.run(`borg outcome ${read} maybe`);
  const lines = [
    `read: ${read}, ${settled}`,
    `never opened: ${unread}`,
    `READ WITH NO OUTCOME RECORDED: ${read}; record what came of each with \`borg outcome ID applied|failed|ignored\``,
  ];
  return { repo, agent, unread, read, settled, text: lines.join("\n") };
}

test("an untouched session has no readout", () => {
  const repo = new Repository();
  expect(repo.ok("borg readout")).toBe("");
  expect(repo.json("borg readout --json")).toEqual({ named: [], opened: [], acted: [], held: [] });
});

test("the readout comes from observed calls, and outlives compactions", () => {
  const { repo, agent, unread, read, settled, text } = session("claude");
  const instruction = agent.send({ ...agent.format.compacting, session_id: undefined });
  expect(instruction).toMatch(/^Across this compaction, preserve literally .*\n$/);
  expect(agent.send(agent.format.compacting)).toBe(`${instruction}${text}\n`);
  expect(agent.start("compact")).toBe(`${instruction}${text}`);
  expect(repo.ok("BORG_SESSION_ID=talk borg readout")).toBe(`${text}\n`);
  expect(agent.readout()).toEqual({
    named: [unread, read, settled],
    opened: [read, settled],
    acted: [settled],
    held: [],
  });
});

test("Codex, which gives no status, gets it after a compaction", () => {
  const { agent, text } = session("codex");
  expect(agent.start("compact")).toContain(text);
});

test("following a fix is acting on it", () => {
  const repo = new Repository();
  const agent = new Speaker(repo);
  repo.teach();
  agent.run("./job.sh");
  repo.state("ok");
  agent.run("./job.sh");
  expect(agent.readout().acted).toEqual([repo.scar().id]);
});
