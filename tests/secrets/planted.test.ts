import { expect, test } from "bun:test";
import fc from "fast-check";
import { secretMask } from "../../src/secrets/mask.ts";
import { JOB, Repository } from "../world.ts";

const ARGUMENTS = [
  "--password={}",
  "--api-key2 {}",
  "https://app:{}@db.example/x",
  "'app:{}@tcp(db:3306)/shop'",
  "app/{}@//db:1521/shop",
  "sqlcmd -U sa -P {}",
  "ldapsearch -x -w {}",
  "zip -P {} a.zip",
  "7z a -p{}",
  "openssl rsa -passin pass:{}",
  "htpasswd -bc users ada {}",
  "smbclient //nas/x -U ada%{}",
  "mysql -u root -p{}",
  "redis-cli -a {}",
];
const VARIABLES = [
  "API_KEY2='{}'",
  "SECRETKEY='{}'",
  "STRIPEKEY='{}'",
  "DOOR_PASSCODE='{}'",
  "TOKEN1='Bearer {}'",
  "SHOP_DB='app:{}@tcp(db)/shop'",
  "ERRORS_DSN='https://{}@errors.example/7'",
  "BLOBS='AccountName=shop;AccountKey={};'",
  "SHOP_DB='Server=db; Password = {};'",
  `SERVICE='{"client_secret": "{}"}'`,
];
const DOTENVS = [".env", ".env.local", ".env.test", "local.env"];
const UNTRACKED = [
  "kubeconfig",
  "service-account.json",
  "deploy.ppk",
  "notes.txt",
  "vault.yml",
  "credentials.py",
  "_netrc",
];

/** Twelve or more letters and digits, as a generated password has. */
const secret = fc.stringMatching(/^[a-z][0-9][A-Za-z0-9]{10,20}$/);
const filled = (form, value) => form.replace("{}", value);

test.each(ARGUMENTS)("the secret in `%s` is masked there and where it is printed alone", (form) => {
  const line = filled(form, "w1nterGreen42");
  expect(secretMask({}, line)(`${line}\nrejected w1nterGreen42`)).toBe(`${filled(form, "***")}\nrejected ***`);
});

test.each(VARIABLES)("the secret in %s is masked where it is printed alone", (form) => {
  const [, name, value] = /^(\w+)='(.*)'$/.exec(filled(form, "w1nterGreen42"));
  expect(secretMask({ [name]: value })("python3 rejected w1nterGreen42")).toBe("python3 rejected ***");
});

test("the start of a known secret is masked, and a word inside one is not", () => {
  const mask = secretMask({ API_KEY: "k3y9f8e7d6c5b4a3921", JWT_SECRET: "development-authentication-9" });
  expect(mask("authentication: bad key k3y9f8e7d6...")).toBe("authentication: bad key ***...");
});

test("no secret, wherever it is planted, reaches the store, an export or a shared file", () => {
  const forms = [ARGUMENTS, ARGUMENTS, VARIABLES, VARIABLES, DOTENVS, UNTRACKED].map((list) =>
    fc.constantFrom(...list),
  );
  const secrets = fc.uniqueArray(secret, { minLength: 9, maxLength: 9 });
  const property = fc.property(
    fc.tuple(...forms),
    secrets,
    ([argument, step, inherited, inline, dotenv, untracked], planted) => {
      const repo = new Repository();
      const [inArgument, inStep, inInherited, inInline, inDotenv, inUntracked, inEdit, inNote, inOutput] = planted;
      repo.write(".gitignore", "*.env\n.env*\n");
      repo.write("job.sh", "#!/bin/sh\ngrep -q ok state || { cat ../said; exit 1; }\n");
      repo.commit();
      repo.write(dotenv, `DB_PASSWORD=${inDotenv}\n`);
      repo.write(untracked, `${inUntracked}\n`);
      repo.write("../said", `Error: the bank refused ${inArgument} ${inInherited} ${inDotenv} token=${inOutput}\n`);
      const run = (settings) =>
        `export ${filled(inherited, inInherited)}; ${settings} ${JOB} ${filled(argument, inArgument)}`;
      repo.fails(run(""));
      const whileOpen = repo.stored();
      repo.ok(`borg run -- touch -c -- ${filled(step, inStep)}`);
      repo.write(untracked, `${inUntracked}\nmore\n`);
      repo.write("state", `ok\napi_key = "${inEdit}"\n`);
      repo.ok(run(filled(inline, inInline)));
      const { id } = repo.scar();
      expect(repo.ok(`borg note ${id} 'log in with --password ${inNote}'`)).toContain("was masked");
      const written = [
        whileOpen,
        repo.ok(`borg share ${id}; borg export`),
        repo.read(".borg/scars.jsonl"),
        repo.stored(),
      ].join("\n");
      expect(written).toContain("the bank refused");
      expect(planted.filter((each) => written.includes(each))).toEqual([]);
    },
  );
  fc.assert(property, { seed: 5, numRuns: 20, endOnFailure: true });
});

test("a password of letters in the .env of a command's folder is masked, unless it is also a name", () => {
  const repo = new Repository();
  repo.write("api/.env", "DB_USER=ledger\nDB_PASSWORD=ledger\nMAIL_PASSWORD=marmalade\n");
  repo.state("ledger may not use marmalade");
  repo.commit();
  repo.fails("cd api; borg run -- ../job.sh");
  expect(repo.stored()).toContain("ledger may not use ***");
});
