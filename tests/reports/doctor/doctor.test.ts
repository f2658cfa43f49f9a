import { expect, test } from "bun:test";
import { Repository, World } from "../../world.ts";

function findings(repo, script = "") {
  const { status, out } = repo.sh(`export SHELL=/bin/zsh; ${script} borg doctor --json`);
  return { status, found: JSON.parse(out).filter(({ state }) => state !== "ok") };
}

test("a good set-up has no finding", () => {
  const repo = new Repository();
  repo.teach();
  repo.write("../home/.zshrc", 'eval "$(borg init zsh)"\n');
  expect(findings(repo).found.filter(({ subject }) => subject !== "agents")).toEqual([]);
  expect(repo.ok("borg doctor")).toMatch(/^ok +store +\S+: 1 record of 1 repository$/m);
});

test.each([
  ["touch f; BORG_HOME=$PWD/f/store", 1, "store", "cannot be written"],
  ["echo '{\"v\":99}' >>$BORG_HOME/memory/*.jsonl;", 1, "store", "newer version"],
  ["echo torn >>$BORG_HOME/memory/*.jsonl;", 0, "store", "1 damaged line"],
  ["mkdir .borg; echo '{oops' >.borg/config.jsonc;", 1, "settings", "config.jsonc:1:2"],
  ["mkdir .borg; echo oops >.borg/scars.jsonl;", 1, "shared", "scars.jsonl:1"],
  ["PATH=$PWD/../bin", 1, "git", "edits are not learned"],
  ["rm -rf .git;", 0, "git", "not in git"],
  ["printf '#!/bin/sh\\ntouch ran' >borg; chmod +x borg; PATH=$PATH:$PWD", 1, "PATH", "another program"],
  ["", 0, "shell", "does not wrap"],
  ["BORG_DISABLE=1", 0, "variables", "only run"],
])("%s is found, with a remedy", (script, status, subject, text) => {
  const repo = new Repository();
  repo.teach();
  const result = findings(repo, script);
  expect(result.found).toContainEqual(
    expect.objectContaining({ subject, text: expect.stringContaining(text), remedy: expect.stringMatching(/\w/) }),
  );
  expect([result.status, repo.exists("ran")]).toEqual([status, false]);
});

test("a Jujutsu checkout without .git is not told to run git init", () => {
  const out = new World().ok("mkdir -p .jj/repo src; cd src; borg doctor");
  expect([out.includes("jj git colocation enable"), out.includes("git init")]).toEqual([true, false]);
});
