import { expect, test } from "bun:test";
import fc from "fast-check";
import { overlay } from "../../src/settings/overlay.ts";
import { plainValues } from "../../src/settings/plain.ts";
import { DEFAULTS, merged } from "../../src/settings/settings.ts";
import { ERROR, JOB, Repository } from "../world.ts";

const load = (content, trusted = true) =>
  overlay({ settings: DEFAULTS, problems: [] }, { path: "c", bytes: Buffer.from(content), trusted });

test.each([
  ["comments and a trailing comma", '// mine\n{ "quiet": true, /* yes */ }'],
  ["a BOM, CRLF and blank lines", '\ufeff\r\n{\r\n\r\n"quiet": true\r\n}\r\n'],
  ["UTF-16", Buffer.from('\ufeff{"quiet": true}', "utf16le")],
])("a file with %s reads like a clean one", (_, content) =>
  expect(load(content)).toEqual({ settings: { ...DEFAULTS, quiet: true }, problems: [] }),
);

test.each([
  ['{\n  "quiet": yes\n}', "c:2:12: invalid symbol; the file is ignored"],
  ['{"quite": true}', 'c:1:2: unknown setting "quite"; did you mean "quiet"?'],
  ['{"openHours": "2"}', 'c:1:15: "openHours" must be a number from 0 to 720'],
  ['{"ignore": "make"}', 'c:1:12: "ignore" must be a list'],
  ['{"maxRecords": 1}', 'c:1:2: "maxRecords" can only be set in your own settings'],
  [`{"errorPatterns": ["${"a".repeat(1001)}"]}`, expect.stringContaining("more than 1000 characters")],
  ['{"noisePatterns": ["("]}', expect.stringContaining("bad pattern")],
])("a repository's %j changes nothing, and says why", (content, problem) =>
  expect(load(content, false)).toEqual({ settings: DEFAULTS, problems: [problem] }),
);

test("any file gives settings of the right types", () => {
  const object = fc
    .dictionary(fc.constantFrom(...Object.keys(DEFAULTS), "__proto__"), fc.jsonValue())
    .map(JSON.stringify);
  const property = fc.property(fc.oneof(object, fc.string()), (content) => {
    const { settings } = load(content);
    for (const [name, value] of Object.entries(DEFAULTS)) expect(typeof settings[name]).toBe(typeof value);
  });
  fc.assert(property, { seed: 7, numRuns: 300 });
});

test("the quick reader gives what the parser gives, or leaves a file to it", () => {
  const object = fc.dictionary(
    fc.constantFrom(...Object.keys(DEFAULTS), "__proto__"),
    fc.oneof(fc.jsonValue(), fc.constant(["a"])),
    { maxKeys: 2 },
  );
  const text = fc.tuple(
    fc.constantFrom("", "\ufeff", "// c\r\n"),
    object.map(JSON.stringify),
    fc.constantFrom("", "// c", "{}", " x"),
  );
  const property = fc.property(text, fc.boolean(), (parts, trusted) => {
    const values = plainValues(Buffer.from(parts.join("")), trusted);
    if (values)
      expect(load(parts.join(""), trusted)).toEqual({ settings: merged(DEFAULTS, values, trusted), problems: [] });
  });
  fc.assert(property, { seed: 7, numRuns: 500 });
  expect(plainValues(Buffer.from('// mine\n{"wrapAlso": ["a",],}'), true)).toEqual({ wrapAlso: ["a"] });
});

test("a bad file costs a run one warning, and nothing else", () => {
  const repo = new Repository();
  repo.teach();
  repo.write(".borg/config.jsonc", '{"a": 1, "b": 2}');
  const { status, err } = repo.sh(JOB);
  expect([status, ...err.split("\n")]).toEqual([
    1,
    expect.stringContaining("config.jsonc:1:2: unknown"),
    ERROR,
    expect.stringContaining("↳"),
    "",
  ]);
});

test("the repository's file overlays the user's", () => {
  const repo = new Repository();
  repo.teach();
  repo.settings({ quiet: true });
  repo.write(".borg/config.jsonc", '{"quiet": false}');
  expect(repo.fails()).toContain(ERROR);
});

test("own patterns choose the line, and keep the scars that were learned without them", () => {
  const repo = new Repository();
  repo.teach();
  repo.settings({ errorPatterns: ["^NOPE "], noisePatterns: ["telemetry"] });
  const line = (output) => repo.json("borg fingerprint --json", output).error_line;
  expect([line("NOPE no stock\nError: later"), line("Error: telemetry is down")]).toEqual(["NOPE no stock", null]);
  expect(repo.fails()).toContain(ERROR);
});
