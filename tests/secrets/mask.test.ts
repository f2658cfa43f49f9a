import { expect, test } from "bun:test";
import fc from "fast-check";
import { maskShapes, secretMask } from "../../src/secrets/mask.ts";
import { printable, printableJson } from "../../src/support/printable.ts";
import { JOB, Repository } from "../world.ts";

// Built from parts, so that no scanner takes this file for a leak.
const TOKEN = `ghp_${"Zx9Qw8".repeat(6)}`;
const KEY = ["-----BEGIN RSA PRIVATE", "KEY-----\nMIIEsecretsecret\n-----END RSA PRIVATE", "KEY-----"].join(" ");

test.each([
  [`token ${TOKEN} was refused`, "token *** was refused"],
  [`id AKIA${"A1B2".repeat(4)}`, "id ***"],
  ["postgres://shop:pa55word@db/shop", "postgres://shop:***@db/shop"],
  ["deploy --password swordfish --user me", "deploy --password *** --user me"],
  ["deploy --api-key=abc123", "deploy --api-key=***"],
  ["mysql -u shop -pswordfish", "mysql -u shop -p***"],
  ["curl -u me:swordfish x", "curl -u me:*** x"],
  ["curl -H 'Authorization: Bearer abcdef123456'", "curl -H 'Authorization: Bearer ***'"],
  ["GET /rates?access_token=abc123&page=2", "GET /rates?access_token=***&page=2"],
  ['{"client_secret": "a1b2c3d4"}', '{"client_secret": "***"}'],
  ["DB_PASSWORD=swordfish", "DB_PASSWORD=***"],
  [`key:\n${KEY}\nend`, "key:\n***\nend"],
])("masked: %j", (text, masked) => expect(maskShapes(text)).toBe(masked));

test.each([
  "commit 9fceb02d0ae598e95dc970b74767f19372d61af8",
  "SyntaxError: unexpected token: identifier",
  "KeyError: 'password'",
  "password = os.environ['DB_PASSWORD']",
  "max_tokens=4096 sort_key=name",
  "mkdir -p build && docker run -p 8080:80 -u 1000:1000 shop",
  "--- PASS: TestRates (0.01s)",
])("readable: %s", (text) => expect(maskShapes(text)).toBe(text));

test("a secret variable's value is masked wherever it appears", () => {
  const mask = secretMask({ STRIPE_KEY: "plain words/here", EDITOR: "emacsclient" });
  expect(mask("sent plain words/here as plain%20words%2Fhere by emacsclient")).toBe("sent *** as *** by emacsclient");
});

test("no secret reaches the store, by way of output, command, step, dirty file or patch", () => {
  const repo = new Repository();
  repo.env.SHOP_SECRET = "from-the-environment";
  repo.state("login with from-the-environment was refused");
  repo.write("dirty.py", `token = "${TOKEN}"\n`);
  repo.write("id_rsa", KEY);
  repo.fails(`${JOB} --token on-the-line-1`);
  repo.ok("borg run -- mkdir -p https://me:in-a-step-2@example.com");
  const whileOpen = repo.stored();
  repo.write("dirty.py", `token = "${TOKEN}"\n"""${KEY}"""\n`);
  repo.ok(`${JOB} --seed --token on-the-line-1`);
  expect(repo.scar().fix_edits).toEqual(["dirty.py"]);
  expect(whileOpen + repo.stored()).not.toMatch(/from-the-env|Zx9Qw8|MIIEsecret|on-the-line|in-a-step/);
});

test("a secret that the command loads from .env is masked where it prints it", () => {
  const repo = new Repository();
  repo.write(".env", "REGION=north\nDB_PASSWORD=north\nAPI_TOKEN=plain-canary-7\n");
  repo.write("job.sh", '#!/bin/sh\n. ./.env; echo "Error: $REGION rejected $API_TOKEN"; exit 1\n');
  repo.fails();
  expect(repo.stored()).toContain("north rejected ***");
  expect(repo.stored()).not.toContain("canary");
});

test("any text prints as one harmless line, and as JSON that parses back", () => {
  const text = fc.string({
    unit: fc.oneof(fc.constantFrom(..."\x1b[]m\x07<|\u202e\u200b\x9b\n"), fc.string({ unit: "binary", maxLength: 1 })),
  });
  const unsafe = /[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]|<\|/;
  const property = fc.property(text, (given) => {
    expect(printable(given, 8)).not.toMatch(unsafe);
    expect(printable(given, 8).length).toBeLessThanOrEqual(8);
    expect(printableJson(given)).not.toMatch(unsafe);
    expect(JSON.parse(printableJson(given))).toBe(given);
  });
  fc.assert(property, { seed: 6, numRuns: 1000 });
});
