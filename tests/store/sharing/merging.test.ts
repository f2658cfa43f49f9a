import { describe, expect, test } from "bun:test";
import { Reporter } from "../../learning/reporter.ts";
import { ERROR, JOB, Repository } from "../../world.ts";
import { BUILD, colleague, cure, FILE, linesOf, NO_TABLE, project, pull } from "./team.ts";

/** Ann has shared a fix, and Bob has met its error. */
function annAndBob() {
  const ann = project();
  cure(ann);
  ann.ok("borg share --all");
  ann.commit();
  const bob = colleague(ann, "bob");
  bob.fails(BUILD);
  return [ann, bob];
}

const noteAndShare = (repo, words) => repo.ok(`borg note ${repo.scar().id} '${words}' && borg share --all`);

describe("notes", () => {
  test("a colleague's reaches someone with a scar of their own, labelled, and outlasts their sharing", () => {
    const [ann, bob] = annAndBob();
    noteAndShare(bob, "join the VPN");
    pull(ann, bob);
    noteAndShare(ann, "takes a minute");
    expect(ann.fails(BUILD)).toEndWith("`./tariffs.sh`. (note: takes a minute; shared: join the VPN)");
    expect(linesOf(ann)).toMatchObject([{ notes: ["takes a minute", "join the VPN"] }]);
    expect(ann.ok("borg export")).not.toContain("VPN");
  });

  test("those of two branches are both read after a union merge, and the next share makes one line of them", () => {
    const [ann, bob] = annAndBob();
    noteAndShare(ann, "takes a minute");
    noteAndShare(bob, "join the VPN");
    pull(ann, bob);
    expect(linesOf(ann)).toHaveLength(2);
    expect(colleague(ann, "cat").fails(BUILD)).toMatch(/tariffs\.sh(?=.*a minute)(?=.*VPN)/);
    ann.ok("borg share --all");
    expect(linesOf(ann).map(({ notes, fixes }) => [notes.sort(), fixes.length])).toEqual([
      [["join the VPN", "takes a minute"], 1],
    ]);
  });

  test("its author can change and remove one, and a colleague's copy does not bring it back", () => {
    const [ann, bob] = annAndBob();
    noteAndShare(ann, "port 80");
    pull(bob, ann);
    cure(bob);
    noteAndShare(ann, "port 81");
    pull(bob, ann);
    bob.ok("borg share --all");
    expect(linesOf(bob)).toMatchObject([{ notes: ["port 81"] }]);
    noteAndShare(ann, "");
    expect(linesOf(ann)).toMatchObject([{ notes: [] }]);
  });

  test("a colleague's is not removed as if it were the user's, and reaches the guide", () => {
    const [ann, bob] = annAndBob();
    noteAndShare(bob, "join the VPN");
    pull(ann, bob);
    expect(ann.sh(`borg note ${ann.scar().id} ''`)).toMatchObject({
      status: 1,
      err: expect.stringContaining("a shared one"),
    });
    expect(ann.ok("borg brief")).toContain("join the VPN");
  });

  test("sharing again keeps the note of an earlier release's line, and its step once", () => {
    const ann = project();
    cure(ann);
    ann.write(
      FILE,
      JSON.stringify({ v: 1, kind: "scar", error_line: NO_TABLE, fix_steps: ["cd .. && ./tariffs.sh"], note: "old" }),
    );
    ann.ok("borg share --all");
    expect(linesOf(ann)).toMatchObject([
      { v: 2, notes: ["old"], fixes: [{ parts: [{ cmd: "./tariffs.sh", dir: "." }] }] },
    ]);
  });

  test("a note of one's own does not hide a shared fix, which can still degrade", () => {
    const ann = new Repository();
    const bob = colleague(ann, "bob");
    bob.ok(`${JOB}; borg note last 'no idea'`);
    ann.ok(`${JOB}; ${JOB} --seed; borg share --all`);
    pull(bob, ann);
    expect(bob.fails()).toEndWith("`./job.sh --seed` passed. (note: no idea)");
    bob.write("job.sh", `#!/bin/sh\necho '${ERROR}'; exit 1\n`);
    for (const session of "abcd") bob.fails(`BORG_SESSION_ID=${session} ${JOB} --seed`);
    expect(bob.fails()).not.toContain("--seed");
  });

  test("a note on a shared fix neither keeps the fix alive nor stops it from becoming one's own", () => {
    const [ann, bob] = annAndBob();
    const cat = colleague(ann, "cat");
    for (const repo of [bob, cat]) repo.ok(`${BUILD}; borg note last mine`);
    cure(cat);
    expect(cat.scar()).toMatchObject({ origin: "own", note: "mine" });
    ann.ok(`borg unshare ${ann.scar().id}`);
    pull(bob, ann);
    expect(bob.fails(BUILD)).toEndWith("was hit before; note: mine");
  });
});

describe("fixes", () => {
  test("a colleague's other fix is kept, and is told and applied where the first is gone", () => {
    const ann = project();
    const bob = colleague(ann, "bob");
    cure(ann);
    cure(bob, "./other.sh");
    ann.ok("borg share --all");
    pull(bob, ann);
    bob.ok("borg share --all");
    expect(linesOf(bob)).toMatchObject([
      { fixes: [{ parts: [{ cmd: "./other.sh" }] }, { parts: [{ cmd: "./tariffs.sh" }] }] },
    ]);
    bob.commit();
    for (const repo of [colleague(bob, "cat"), bob]) {
      expect(repo.fails(`rm other.sh; ${BUILD}`)).toMatch(/\(shared\).*`\.\/tariffs\.sh`/);
      expect(repo.ok("borg fix --print")).toBe("./tariffs.sh && tally\n");
    }
  });

  test("someone who has only used a shared fix changes nothing by sharing it", () => {
    const [, bob] = annAndBob();
    bob.ok(`cd apps; ${BUILD}; cd ..; borg run -- ./tariffs.sh; cd apps; ${BUILD}`);
    expect([bob.scar().origin, bob.ok("borg share --all; git status --short")]).toEqual([
      "own",
      "1 record is shared already.\n",
    ]);
  });

  test("a stranger's fix that becomes the best again is labelled again", () => {
    const [, bob] = annAndBob();
    for (let times = 0; times < 2; times++) cure(bob, "./other.sh");
    expect(bob.scar()).toMatchObject({ origin: "own", fix_steps: ["./other.sh"] });
    for (const session of "ab") bob.ok(`BORG_SESSION_ID=${session} borg outcome ${bob.scar().id} failed`);
    expect(bob.scar()).toMatchObject({ origin: "shared", fix_steps: ["./tariffs.sh"] });
  });

  test("a step keeps its folder, and a service stays one", () => {
    const ann = project();
    ann.ok(`cd apps/till; ${BUILD}; cd ../..; borg run -- ./tariffs.sh; cd apps/till; ${BUILD}; rm ../../made`);
    ann.ok(`sed -i.old 's/"kind":"step"/&,"service":true/' ../store/memory/*.jsonl; borg share --all`);
    ann.commit();
    const bob = colleague(ann, "bob");
    expect(bob.fails(BUILD)).toContain("running `./tariffs.sh`");
    expect(bob.sh("borg fix").err).toContain("keeps running");
    expect(bob.fails(`cd apps; ${BUILD}`)).toContain("running `cd .. && ./tariffs.sh`");
  });

  test("a shared rewrite helps with another error of its family, and is not run unasked", () => {
    const ann = new Reporter();
    ann.fails("grep -r rate --include=*.py .", "(eval):1: no matches found: --include=*.py");
    ann.passes("grep -r rate --include='*.py' .", "a.py:rate");
    ann.repo.ok("borg share --all");
    ann.repo.commit();
    const bob = new Reporter(colleague(ann.repo, "bob"));
    expect(bob.fails("grep -r tax --include=*.ts .", "(eval):1: no matches found: --include=*.ts")).toContain(
      '`grep -r tax --include="*.ts" .` worked instead',
    );
    bob.repo.write("../bin/grep", '#!/bin/sh\necho "(eval):1: no matches found: $3" >&2; exit 1\n');
    expect(bob.repo.fails(`borg run -c 'grep -r tax --include=*.go .'`)).toContain("(shared)");
    expect(bob.repo.sh("borg fix --yes").err).toContain("someone else wrote it");
  });
});

describe("unshare", () => {
  test("leaves nothing of a line that was never committed, and the user's memory as it was", () => {
    const ann = project();
    cure(ann);
    ann.ok(`borg share --all; borg unshare ${ann.scar().id}`);
    expect([ann.read(FILE), ann.scar().origin]).toEqual(["", "own"]);
    expect(ann.sh(`borg unshare ${ann.scar().id}`)).toMatchObject({
      status: 1,
      err: expect.stringContaining("is not in"),
    });
  });

  test("holds though a union merge brings the line back, until its ID is shared again", () => {
    const [ann, bob] = annAndBob();
    cure(bob);
    ann.ok(`borg unshare ${ann.scar().id}`);
    bob.teach();
    const [job, tally] = bob.scars();
    bob.ok(`borg share ${job.id}`);
    pull(bob, ann);
    expect(bob.read(FILE)).toContain("tariffs.sh");
    expect(colleague(bob, "cat").fails(BUILD)).toBe("");
    expect(bob.ok("borg share --all")).toContain("someone withdrew it");
    bob.ok(`borg share ${tally.id}`);
    pull(ann, bob);
    expect(colleague(ann, "dan").fails(BUILD)).toContain("./tariffs.sh");
  });
});

test.each([
  ["a BOM, CRLF and blank lines", (text) => `\ufeff${text.replaceAll("\n", "\r\n\r\n")}`],
  ["UTF-16", (text) => Buffer.from(`\ufeff${text}`, "utf16le")],
  ["spaces and no last newline", (text) => text.trim().replaceAll('":', '": ')],
])("a shared file with %s is read and changed like a clean one", (_, saved) => {
  const [, bob] = annAndBob();
  const hint = bob.fails(BUILD);
  bob.write(FILE, saved(bob.read(FILE)));
  expect(bob.fails(BUILD)).toBe(hint);
  noteAndShare(bob, "join the VPN");
  expect(linesOf(bob)).toMatchObject([{ notes: ["join the VPN"], fixes: [{ parts: [{ cmd: "./tariffs.sh" }] }] }]);
});
