import { expect, test } from "bun:test";
import { OUTPUT } from "../../src/packs/output.ts";

const cures = (step, line) =>
  OUTPUT.some(({ remedies }) => remedies?.().some(({ error, fix }) => error.test(line) && fix.test(step)));

test.each([
  ["direnv allow", "KeyError: 'RATES_URL'", "net::ERR_CONNECTION_REFUSED"],
  ["direnv allow", "Missing RATES_URL", "MAX_RATES is out of range"],
  ["npm run format", "2 files are not formatted", "unknown date format"],
  ["make migrate", "3 pending migrations", "SyntaxError in migration 12"],
  ["npx prisma generate", "@prisma/client did not initialize yet", "prisma.rate is not a function"],
  ["--all-features", "unresolved import `serde`", "unresolved import `crate::Rate`"],
  ["dotnet restore", "error NETSDK1004: Assets file not found", "error CS1002: ; expected"],
])("`%s` is the remedy for %j, but not for %j", (step, error, other) => {
  expect([cures(step, error), cures(step, other)]).toEqual([true, false]);
});
