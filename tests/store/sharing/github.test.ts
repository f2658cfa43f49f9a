import { expect, test } from "bun:test";
import { noticeOf, summaryOf } from "../../../src/views/github.ts";
import { ERROR, JOB, Repository } from "../../world.ts";
import { FILE } from "./team.ts";

function inActions(note = null) {
  const repo = new Repository();
  repo.write(FILE, JSON.stringify({ kind: "scar", error_line: ERROR, fix_steps: ["./seed.sh"], note }));
  Object.assign(repo.env, { GITHUB_ACTIONS: "true", GITHUB_STEP_SUMMARY: `${repo.root}/summary` });
  return repo;
}

test("a hint is also an annotation and a paragraph of the summary, after the command's own bytes", () => {
  const repo = inActions();
  const hint = `scar (shared): "${ERROR}" was hit before; it passed after running \`./seed.sh\`.`;
  expect(repo.sh(`borg run -- sh -c 'printf out; printf "${ERROR}" >&2; exit 7'`)).toMatchObject({
    status: 7,
    out: "out",
    err: `${ERROR}\n↳ borg ${hint}\n::notice title=borg::${hint}\n`,
  });
  expect(repo.read("../summary")).toBe(`\n\n**borg** ${hint}\n`);
});

test("no command of borg's gives the runner a stranger's workflow command", () => {
  const repo = inActions("a\n::error::b ###[add-mask]c");
  const { id } = repo.scar();
  const all = `BORG_EXPLAIN=1 ${JOB}; borg list; borg show ${id}; borg show ${id} --json; borg fix; borg brief; borg stats; borg note ${id} '##[x]'; borg share ${id}`;
  const { out } = repo.sh(`{ ${all}; cat ${FILE}; } 2>&1`);
  expect(out).toContain("add-mask");
  expect(out).not.toMatch(/##\[|^\s*::(?!notice title=borg::)/m);
});

test("an annotation's text is escaped and within the runner's limit", () => {
  expect(noticeOf("100%0A\r\nx")).toBe("::notice title=borg::100%250A%0D%0Ax");
  expect(noticeOf("x".repeat(5000))).toHaveLength("::notice title=borg::".length + 4096);
});

test.each([
  "<img src=x>",
  "![a](b) [c](d)",
  "https://example.com www.example.com a@example.com",
  "\\`<b>` ``<i>`` `<u>",
  "*a* _b_ ~~c~~",
])("in a summary, %s renders as text", (text) => {
  const html = Bun.markdown.html(`<details>${summaryOf(text)}`, { autolinks: true });
  expect(new Set(html.match(/(?<=<)\w+/g)).difference(new Set(["details", "p", "strong", "code"]))).toEqual(new Set());
});

test.each([
  [
    "is full",
    (repo) => repo.write("../summary", "x".repeat(1024 * 1024 - 10)),
    (repo) => repo.read("../summary").length < 1024 * 1024,
  ],
  ["is a pipe", (repo) => repo.ok("mkfifo ../summary"), (repo) => repo.sh("test -p ../summary").status === 0],
  [
    "has no folder",
    (repo) => Object.assign(repo.env, { GITHUB_STEP_SUMMARY: "none/summary" }),
    (repo) => !repo.exists("none"),
  ],
])("a summary that %s is left alone", (_, prepare, isUntouched) => {
  const repo = inActions();
  prepare(repo);
  expect(repo.sh(JOB)).toMatchObject({ status: 1, err: expect.stringMatching(/\n::notice .*\n$/) });
  expect(isUntouched(repo)).toBe(true);
});
