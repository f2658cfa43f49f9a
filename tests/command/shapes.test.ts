import { describe, expect, test } from "bun:test";
import fc from "fast-check";
import { commandText } from "../../src/command/job.ts";
import { argvJobs, mainJob } from "../../src/command/parse.ts";
import { quote } from "../../src/command/quote.ts";
import { scriptJobs } from "../../src/command/script.ts";
import { canBeStep } from "../../src/command/step.ts";

const job = (line) => mainJob(scriptJobs(line));

test.each([
  [
    "pytest",
    "python3 -m pytest -k x",
    "uv run pytest",
    "poetry run python -m pytest tests/a.py",
    ".venv/bin/pytest -q",
    "timeout 60 pytest",
  ],
  [
    "jest",
    "npx jest",
    "cd x && A=1 npx jest 2>&1 | tail",
    "pnpm exec jest -t a",
    "./node_modules/.bin/jest",
    "yarn jest",
  ],
  ["npm test", "npm t", "npm run test", "pnpm test", "yarn test -- a.js"],
  ["cargo test", "cargo t -p core", "cargo +nightly test", "cargo nextest run"],
  ["make", "make -j8", "sudo make -C api CC=clang", "bash -lc 'make'"],
  ["python a.py", "python3 a.py", "python3.12 -u src/a.py --flag", "./a.py"],
  ["docker compose up", "docker-compose up -d", "docker compose -f x.yml up"],
])("one shape: %s", (shape, ...lines) => expect(lines.map((line) => job(line).shape)).toEqual(lines.map(() => shape)));

test.each([
  ["cargo build", "cargo test"],
  ["npm run lint", "npm test"],
  ["python a.py", "python b.py"],
  ["make docs", "make test"],
  ["git push", "git pull"],
  ["go build", "go vet"],
  ["python manage.py migrate", "python manage.py runserver"],
])("two shapes: %s, %s", (one, other) => expect(job(one).shape).not.toBe(job(other).shape));

test.each([
  [
    "pytest -xvs -k money tests/a.py --tb=short -p no:cache",
    { flags: ["-p=no:cache"], filters: ["-k=money"], selection: ["tests/a.py"] },
  ],
  ["npm install left --legacy-peer-deps", { flags: ["--legacy-peer-deps"], operands: ["left"] }],
  ["jest -u", { forcing: ["-u"] }],
  ["git commit -m x --no-verify", { forcing: ["--no-verify"], flags: [] }],
  ["pytest --collect-only", { idle: true }],
  ["tsc -w", { watch: true }],
  ["cd a && cd b && make", { cd: "a/b" }],
  ["X=1 borg run -- make", { shape: "make", wrapped: true }],
])("%s", (line, expected) => expect(job(line)).toMatchObject(expected));

test.each([
  ["make", "known"],
  ["cd x && make", "known"],
  ["make || exit 1", "known"],
  ["set -o pipefail; make | tee log", "known"],
  ["make | tail", "hidden"],
  ["make || true", "hidden"],
  ["make; echo done", "hidden"],
  ["! make", "hidden"],
  ["make &", "background"],
])("the status of `%s` is %s", (line, status) => expect(job(line).status).toBe(status));

test.each([
  ["python3 app.py >out.txt", "python3 app.py > out.txt"],
  ["python3 app.py >> 'a b' 2>&1 < in.json", "python3 app.py < in.json >> 'a b'"],
  ["python3 app.py &>log", "python3 app.py &> log"],
  ["(python3 app.py) 1>out", "python3 app.py > out"],
  ["sh -c 'python3 app.py' > out", "python3 app.py > out"],
  ...["2>&1", ">&2", "2>err", ">/dev/null", "| tail", "| sort > out", "> >(tee log)"].map((end) => [
    `python3 app.py ${end}`,
    "python3 app.py",
  ]),
  ["(cd a && python3 app.py) > out", "python3 app.py"],
])("`%s` is kept as `%s`", (line, text) => {
  const { shape, flags, launcher } = job("python3 app.py");
  expect(job(line)).toMatchObject({
    text,
    shape,
    flags,
    launcher,
    operands: line.includes("< in.json") ? ["in.json"] : [],
  });
});

test.each([
  ["exit 1", []],
  ["make || exit 1", ["make"]],
  ["make; exit 0", ["make"]],
  ["echo x; exit 1", ["echo", "sh"]],
  ["[ -f a ] || { echo x; exit 1; }", ["[", "echo", "sh"]],
])("`exit` is no job in `%s`", (line, shapes) => expect(scriptJobs(line).map(({ shape }) => shape)).toEqual(shapes));

describe("steps", () => {
  test.each([
    "npm ci",
    "docker compose up -d",
    "./setup.sh",
    "mkdir out",
    "git submodule update --init",
    "find . -name x -delete",
    "gh auth login",
    "go env -w A=b",
  ])("%s can be one", (line) => expect(canBeStep(job(line))).toBe(true));
  test.each([
    "ls",
    "vim a",
    "git add .",
    "echo x",
    "pytest",
    "eslint .",
    "docker ps",
    "curl localhost",
    "borg list",
    "npm ci --help",
  ])("%s cannot", (line) => expect(canBeStep(job(line))).toBe(false));
});

describe("any words", () => {
  const word = fc.string({ unit: "binary", maxLength: 8 }).filter((text) => !text.includes("\0"));
  const shellish = fc.string({ unit: fc.constantFrom(..."a =$'\"\\`;&|(){}<>#*~!\n\t-") });

  test("reach a real shell as they were", () => {
    const words = fc.sample(fc.oneof(word, shellish), { seed: 3, numRuns: 500 });
    const { stdout } = Bun.spawnSync(["bash", "-c", `printf '%s\\0' ${words.map(quote).join(" ")}`]);
    expect(stdout.toString().split("\0").slice(0, -1)).toEqual(words);
  });

  test("mean the same as arguments and as a quoted string", () => {
    const property = fc.asyncProperty(fc.array(fc.oneof(word, shellish), { maxLength: 4 }), async (words) => {
      const [direct] = await argvJobs(["pytest", ...words]);
      expect(job(commandText(direct))).toEqual(direct);
    });
    return fc.assert(property, { seed: 4 });
  });

  test("parse as a script without a fault", () => {
    const property = fc.property(shellish, (text) => scriptJobs(text).every(({ shape }) => typeof shape === "string"));
    expect(fc.check(property, { seed: 5, numRuns: 2000 }).counterexample).toBeNull();
  });
});
