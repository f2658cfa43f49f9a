import { expect, test } from "bun:test";
import fc from "fast-check";
import { maskShapes, secretMask } from "../../src/secrets/mask.ts";
import { copyOf } from "../../src/workspace/file-state.ts";

const SECRET = "Zq81hunterA";

/** `§` stands for the secret, and what is between `«` and `»` goes with it. */
const MASKED = [
  'API_KEY: str = "§"',
  'API_KEY: Union[str, None] = "§"',
  'const apiKey: string = "§";',
  'const apiKey =\n  "§";',
  "const apiKey = `§`;",
  'const API_KEY: &str = "§";',
  'static API_KEY: &\'static str = "§";',
  'let token = String::from("§");',
  'var apiKey string = "§"',
  'char password[] = "§";',
  '#define API_TOKEN "§"',
  'token = b"§"',
  'token = """§"""',
  'password = "«a\\"§»"',
  'SECRET_KEY = (\n    "§"\n)',
  'SECRET_KEY = (\n    "«ab"\n    "§»"\n)',
  'os.environ.setdefault("SECRET_KEY", "§")',
  'os.getenv("DB_PASSWORD", "§")',
  'config(\n  "DB_PASSWORD",\n  default="§",\n)',
  'os.environ.get("DB_PASSWORD") or "§"',
  'process.env.API_TOKEN || "§"',
  "process.env['API_TOKEN'] ?? '§'",
  "echo ${API_TOKEN:-§}",
  "define('DB_PASSWORD', '§');",
  '{"PASSWORD": "§"}',
  "<password>§</password>",
  "<db:password>\n  §\n</db:password>",
  '<add key="ApiKey" value="§"/>',
  "- name: DB_PASSWORD\n  value: §\n- name: PORT\n  value: 80",
  '{"name": "DB_PASSWORD", "value": "§"}',
  "password: |\n  «§\n  more»\nuser: bob",
  "password: «correct § horse» # old",
  "ENV API_TOKEN §",
  "export API_TOKEN ?= §",
  "npm config set //registry.example.test/:_authToken §",
  "aws configure set aws_secret_access_key §",
  "git config --global github.token §",
  "gh secret set K --body §",
  "gh secret set K -b '«a §»'",
  "echo § | docker login --password-stdin",
  "DB_CONN='Server=x;Uid=sa;Pwd=§;'",
  "DSN=x;UID=sa;PWD=«a §»;Port=1",
  "x --password '«$§»'",
  "x '--password=«$§»'",
  "x '--password=«a b;§»' y",
  "x --password=«ab,§» y",
  "x --password «§\\(x» y",
  "x --set db.password=§,db.user=bob",
  "['x', '--password', '§']",
  "curl -su admin:§ x",
  "x --pwd §",
  "x --key §",
  "keytool -storepass § -list",
  "skopeo --creds «bob:§»",
  "DBPASS=§ x",
  "DB_PW=§ x",
  "DB_PW=«!a`§» x",
  "postgres://u:«ab/§»@db/x",
  "postgres://u:«12/§»@db/x",
  "https://u:«ab/§»@host/x",
  "https://host/x?key=§&page=2",
  "https://host/x?sv=1&sig=§",
  "ALTER USER a WITH PASSWORD '§';",
  "psql -c 'ALTER USER a WITH PASSWORD '\\''§'\\'''",
  "CREATE USER a IDENTIFIED BY '§';",
];

test.each(MASKED)("masked: %j", (form) => {
  const masked = form.replace(/«[^»]*»|§/, "***");
  expect(maskShapes(form.replace("§", SECRET).replace(/[«»]/g, ""))).toBe(masked);
  expect(maskShapes(masked)).toBe(masked);
});

test.each(MASKED.filter((form) => !form.includes("--key")))("masked, though a plain word: %j", (form) => {
  expect(maskShapes(form.replace("§", "swordfish").replace(/[«»]/g, ""))).not.toContain("swordfish");
});

test("a masked argument keeps its bracket", () => expect(maskShapes(`f(token=${SECRET})`)).toBe("f(token=***)"));

const READABLE = [
  '    "jsonwebtoken": "^9.0.2",',
  '    "next-auth": "4.24.5",',
  "  credentials: 'include',",
  "  id-token: write",
  'SORT_KEY = "created_at"',
  "def f(token=None):",
  "def f(token: str, name='x'):",
  "def f(token: Optional[str] = None):",
  "f(token=name)",
  "f(g(1), password=given, user=me)",
  "f(\n    token=name,\n)",
  "x = dict(auth=headers)",
  "self.token = value",
  "token = await fetchToken()",
  "tokens = 0",
  "user.password = password",
  "token = Name.Class if upper else token",
  'add(a, signature=("U", "U"))',
  "no library identified by 'name'",
  'password = input("Password: ").strip("x")',
  'print("token: " + token + " was refused")',
  'fields = ("password", "email")',
  'parser.add_argument("--token", "-t")',
  'os.getenv("DB_PASSWORD", "")',
  "<password>${env.DB_PASSWORD}</password>",
  "usage: login <user> <password> [options]",
  "- name: DB_PASSWORD\n  valueFrom:",
  "token: ${{ secrets.TOKEN }}",
  'x --password "$DB_PASSWORD" --token $token',
  'gh secret set K --body "$VALUE"',
  "KeyError: 'API_TOKEN'",
  "KeyError: 'key'",
  "unexpected token: foo",
  "Unexpected token '}', \"x\" is not valid",
  "--- PASS: TestSum",
  "token not found",
  "failed to set token for user",
  "error: --token is required",
  "pwd: error retrieving current directory",
  'password authentication failed for user "shop"',
  "PWD=/srv/shop OLDPWD=/srv GIT_ASKPASS=helper CACHE_BYPASS=always PW_WORKERS=four",
  "docker run -u 1000:1000",
  "docker run -u $(id -u):$(id -g)",
  "sort --key 2,2 && curl --key client1.pem",
  "sorted(rows, key=len)",
  "http://host:8080/a@b",
  "http://localhost:${PORT}/@vite/client",
];

test.each(READABLE)("readable: %j", (text) => expect(maskShapes(text)).toBe(text));

test.each([
  [{ DATABASE_URL: `postgres://u:${SECRET}@db/x` }, ""],
  [{ DATABASE_URL: `postgres://u:${SECRET.replace("h", "%68")}@db/x` }, ""],
  [{ DB_CONN: `Server=x;Pwd=${SECRET};` }, ""],
  [{ DBPASS: SECRET }, ""],
  [{}, `aws configure set aws_secret_access_key ${SECRET}`],
  [{}, `curl -su admin:${SECRET} x`],
])("a secret given by %j %j is masked when printed alone", (variables, commandLine) => {
  expect(secretMask(variables, commandLine)(`refused ${SECRET}`)).toBe("refused ***");
});

test("a password that is a word of errors is masked only where it is given", () => {
  const mask = secretMask({ POSTGRES_PASSWORD: "module", DB_PW: "swordfish", DB: "postgres://ledger:ledger@db" });
  expect(mask("Cannot find module ledger/swordfish")).toBe("Cannot find module ledger/***");
  expect(mask("POSTGRES_PASSWORD=module postgres://u:module@db")).toBe("POSTGRES_PASSWORD=*** postgres://u:***@db");
});

test.each([
  ["token.txt", false],
  ["deploy/db_password", false],
  ["api_key.txt", false],
  [".vault-token", false],
  ["secrets/stripe", false],
  ["token.py", true],
  ["secrets/index.ts", true],
  ["monkey.txt", true],
  ["password_rules.txt", true],
])("the contents of %s are kept: %p", (path, kept) => {
  expect(copyOf(path, Buffer.from("text\n"), maskShapes) !== undefined).toBe(kept);
});

test("a long value is masked to its end", () => {
  expect(maskShapes(`x --token=${SECRET.repeat(1000)} y`)).toBe("x --token=*** y");
});

test("masking twice changes nothing more", () => {
  const pieces = [...MASKED, ...READABLE].flatMap((form) => form.replace("§", SECRET).split(/(?=[ "'=:])/));
  const mask = secretMask({ API_TOKEN: "hunterA" });
  const property = fc.property(fc.array(fc.constantFrom(...pieces), { maxLength: 20 }), (parts) => {
    const once = mask(parts.join(""));
    expect(mask(once)).toBe(once);
  });
  fc.assert(property, { seed: 6, numRuns: 5000 });
});
