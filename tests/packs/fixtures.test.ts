import { describe, expect, test } from "bun:test";
import { mainJob } from "../../src/command/parse.ts";
import { scriptJobs } from "../../src/command/script.ts";
import { READER_VERSION } from "../../src/reading/fingerprint/version.ts";
import { read, rereadCause } from "../../src/reading/read.ts";
import { fixtureFiles, recorded } from "../reading/fixtures.ts";

interface Expected {
  kind: string;
  class: string;
  /** A piece of the line that an engineer would quote. */
  says?: string;
  fp?: string;
}

const failures = recorded("failures");
const expected = fixtureFiles("expected.json").map(([, text]) => JSON.parse(text));
const cases: Record<string, Expected> = Object.assign({}, ...expected.map((pack) => pack.failures));

// `x.make` and `x.tty` are `x` again in other checkouts with shifted lines: through make, and on a terminal.
describe.each(failures)("%s", (name, output) => {
  const wanted = cases[name.split(".")[0] ?? ""];
  const finding = read(output);
  const [cause] = finding.causes;

  test("is read as an engineer would", () => {
    expect<unknown>([finding.kind, finding.class]).toEqual([wanted?.kind, wanted?.class]);
    expect(cause?.line ?? "").toContain(wanted?.says ?? "");
  });

  // If this fails, stored scars would stop matching: raise READER_VERSION, then pin the new fingerprints.
  test("keeps its fingerprint", () => {
    expect(cause?.fp).toBe(wanted?.fp);
  });

  test("gives each cause again from its evidence, and from its line as imported", () => {
    const fps = finding.causes.map(({ fp }) => fp);
    expect<unknown>(finding.causes.map(({ evidence }) => read(evidence.join("\n")).causes[0]?.fp)).toEqual(fps);
    expect(finding.causes.map(({ line }) => rereadCause([], line).fp)).toEqual(fps);
  });
});

test("the fingerprints were pinned under this version of the reader", () => {
  expect(new Set(expected.map(({ version }) => version))).toEqual(new Set([READER_VERSION]));
});

test("different failures have different fingerprints", () => {
  const fps = Object.values(cases).flatMap(({ kind, fp }) => (kind === "error" ? [fp] : []));
  expect(new Set(fps).size).toBe(fps.length);
});

const commands = fixtureFiles("commands.json").flatMap(([, text]) => Object.entries(JSON.parse(text)));

test.each(commands)("`%s` is %j", (line, wanted) => {
  const { shape, filters, selection, watch } = mainJob(scriptJobs(line));
  expect({ shape, narrowed: filters.length + selection.length > 0, watch }).toEqual({
    narrowed: false,
    watch: false,
    ...wanted,
  });
});
