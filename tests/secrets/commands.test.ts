import { expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import fc from "fast-check";
import { maskAll, maskShapes, recordMask, secretMask } from "../../src/secrets/mask.ts";
import { JOB, Repository } from "../world.ts";

/** How real tools log in or store a credential. The invented secret of each stands between `«` and `»`. */
const LOGINS = readFileSync(`${import.meta.dir}/logins.txt`, "utf8")
  .trim()
  .split("\n")
  .map((form) => [form.replace(/[«»]/g, ""), /«(.*)»/.exec(form)[1]]);

const masked = (line) => secretMask({}, line)(line);

test.each(LOGINS)("masked, once and for all: %s", (line, secret) => {
  const once = masked(line);
  expect(once).not.toContain(secret);
  expect(once).toStartWith(line.split(" ")[0]);
  expect(masked(once)).toBe(once);
  expect(secretMask({}, line)(`refused ${secret}`)).toBe("refused ***");
});

test.each([
  ["docker login -p abc", "docker login -p ***"],
  ["tool login <<EOF\nswordfish\nEOF\nls", "tool login <<EOF\n***\nEOF\nls"],
  ["echo swordfish |\n  sudo -S true", "echo *** |\n  sudo -S true"],
  ["tool login \\\n  hunter22", "tool login \\\n  ***"],
  ["echo hunter22 > ~/.vault-token", "echo *** > ~/.vault-token"],
  ["tool auth 'x7$Lq&9z!'", "tool auth '***'"],
  ["tool auth Winter!day", "tool auth ***"],
  ["tool auth kqzvxmwplrtj", "tool auth ***"],
  ["tool auth aB3dE5fG7h/Kq9+Zx==", "tool auth ***"],
  ["sh -c 'cd api && vault login hunter22'", "sh -c 'cd api && vault login ***'"],
  [`curl https://x.test/login -d '{"u":"ada","p":"hunter22"}'`, `curl https://x.test/login -d '{"u":"ada","p":"***"}'`],
  ["# don't\nvault login hunter22 'x'", "# don't\nvault login *** 'x'"],
])("%j is stored as %j", (line, stored) => expect(masked(line)).toBe(stored));

test.each([
  "pytest tests/test_auth.py -k login",
  "pytest tests/test_auth.py::test_oauth2_login -x",
  'git commit -m "fix token refresh"',
  "grep -rn key src",
  "grep -w token -A 12 src/oauth2client/main.py",
  "git checkout 3f78685 -- src/auth.ts",
  "git checkout -b auth 3f78685",
  "go test ./internal/auth/... -run TestLogin2FA -count=1",
  "cargo test -p auth login",
  "cargo publish -p shop",
  "ssh-keygen -t ed25519 -b 4096 -C ada@example.com -f ~/.ssh/id_ed25519",
  "openssl genrsa -aes256 -out key.pem 2048",
  "docker run -u root -p 8080:80 keycloak:24.0.1",
  "mysql -u root -p shop",
  "gh auth login --hostname github.com --scopes read:org",
  "aws sso login --profile dev --region eu-west-1",
  "gcloud auth application-default login",
  "twine upload --repository testpypi dist/*",
  'echo "$TOKEN" | docker login ghcr.io -u ada --password-stdin',
  'docker login -u ada -p "$(cat ~/.token)"',
  "gh auth login --with-token < token.txt",
  "echo y | tool login",
  "npm install jsonwebtoken@9.0.2 @auth0/nextjs-auth0",
  "kubectl create secret generic db --from-file=./db.env",
  "COMMIT=3f786850e387550fdab836ed7e6dc881de23001b make",
])("readable: %s", (line) => expect(masked(line)).toBe(line));

test("a command in a script or a log is masked, and code and prose are not", () => {
  expect(maskShapes("release:\n\t@twine upload -p Zq7vLm2xRt9w dist/*\n")).toContain("-p *** dist/*");
  for (const text of ["from oauth2client import token", "const key = Ec2x4Loader()", "unknown key column12"])
    expect(maskShapes(text)).toBe(text);
});

test("a stored record is masked by the commands that it holds", () => {
  const job = (secret) => ({ shape: "vault login", text: `vault login ${secret}`, operands: [secret] });
  const record = (a, b) => ({ fix_steps: [`snyk auth ${a}`], job: job(b), error_line: "KeyError: 'column12'" });
  const old = record("hunter22", "admin123");
  expect(maskAll(old, recordMask(old))).toEqual(record("***", "***"));
});

test("masking a masked command changes nothing", () => {
  const words = fc.constantFrom(...LOGINS.flatMap(([line]) => line.split(" ")), "|", ";", "\n");
  const property = fc.property(fc.array(words, { maxLength: 10 }), (parts) => {
    const once = masked(parts.join(" "));
    expect(masked(once)).toBe(once);
  });
  fc.assert(property, { seed: 4, numRuns: 3000 });
});

test("no secret of a command that an agent reports reaches the store, nor one of a note", () => {
  const repo = new Repository();
  repo.fails();
  const event = { hook_event_name: "PostToolUse", tool_name: "Bash", session_id: "s", cwd: repo.cwd };
  for (const [command] of LOGINS)
    repo.ok("borg hook claude", JSON.stringify({ ...event, tool_input: { command }, tool_response: { stdout: "" } }));
  repo.fails(JOB);
  repo.ok("borg note last 'first run vault login hunter22'");
  const stored = repo.stored();
  expect(stored).toContain("twine upload -u __token__ -p ***");
  expect([...LOGINS.map(([, secret]) => secret), "hunter22"].filter((secret) => stored.includes(secret))).toEqual([]);
});
