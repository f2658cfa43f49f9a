import { expect, test } from "bun:test";
import { withCarried } from "../../src/command/carried.ts";
import { mainJob } from "../../src/command/parse.ts";
import { scriptJobs } from "../../src/command/script.ts";
import { doubt } from "../../src/learning/episodes/dodges.ts";
import { isForcing } from "../../src/learning/episodes/variables.ts";

function attempt(line) {
  const own = mainJob(scriptJobs(line));
  const job = own.settings.reduce((job, { name, value }) => withCarried(job, name, value), own);
  return { job, dir: ".", place: "." };
}

function reason(failed, passed) {
  expect(attempt(passed).job.shape).toBe(attempt(failed).job.shape);
  return doubt(attempt(passed), { attempt: attempt(failed), failedTests: ["test_a.py::test_a"], files: [], clues: "" });
}

const pairs = (rows) => rows.flatMap(([failed, ...passes]) => passes.map((passed) => [passed, failed]));

test.each(
  pairs([
    ["git push origin main", "git push -fu origin main", "git push -uf origin main", "git push -nu origin main"],
    ["git push", "git push -u origin +main", "git push -u origin :main", "git -c http.sslverify=false push"],
    ["git commit -am x", "git commit -anm x", "git -c core.hooksPath=/dev/null commit -am x"],
    ["git merge a", "git merge -Xours a", "git merge -X theirs a"],
    ["git rebase", "git rebase --abort"],
    ["pytest", "pytest -o python_files=test_b.py", "python3 -O -m pytest --assert=plain", "python3 -OO -m pytest"],
    ["pytest", "PYTEST_ADDOPTS=--co pytest", `PYTEST_ADDOPTS='-k "not a"' pytest`, "PYTEST_ADDOPTS=test_b.py pytest"],
    ["make test", "PYTEST_ADDOPTS=--co make test", "MAKEFLAGS=-n make test", "MAKEFLAGS=ki make test"],
    ["make", "make -Bn", "make DRY_RUN=1", "CFLAGS=-w make"],
    ["go test", "GOFLAGS=-run=B go test", "go test -n"],
    ["mocha", "MOCHA_OPTIONS='--grep b' mocha"],
    ["node --test", "NODE_OPTIONS=--test-only node --test"],
    ["node t.js", "node --check t.js", "node -c t.js"],
    ["bash j.sh", "bash -n j.sh", "sh -xn j.sh"],
    ["php a.php", "php -l a.php"],
    ["ruby a.rb", "ruby -wc a.rb"],
    ["perl a.pl", "perl -c a.pl"],
    ["gcc m.c", "gcc -c m.c", "gcc -E m.c", "gcc -S m.c", "gcc -fsyntax-only m.c"],
    ["./d.sh", "./d.sh --dryrun", "./d.sh -h"],
    ["rm a.txt", "rm -f a.txt", "rm -rf a.txt"],
    ["npm run lint", "npm run lint --if-present"],
    ["npm install", "npm install --package-lock-only", "npm install -gf"],
    ["mvn verify", "mvn verify -Dcheckstyle.skip=true"],
    ["mypy .", "mypy --ignore-missing-imports ."],
    ["apt install a", "apt-get install -sy a"],
  ]),
)("`%s` dodges a failure of `%s`", (passed, failed) => expect(reason(failed, passed)).toBeString());

test.each(
  pairs([
    ["gcc m.c", "gcc m.c -lm", "gcc -fwrapv -std=c11 -Wall m.c", "gcc -fPIC -shared m.c"],
    ["gcc -c m.c", "gcc -c -Iinclude m.c"],
    ["git push", "git push -u origin main", "git push -uv origin main", "git -c http.proxy=p push"],
    ["git checkout", "git checkout -bfeature"],
    ["npm install", "npm install --legacy-peer-deps"],
    ["mkdir a/b", "mkdir -p a/b"],
    ["rm out", "rm -r out"],
    ["go test", "go test -race", "GOFLAGS=-mod=mod go test"],
    ["pytest", "pytest -o pythonpath=src", "pytest -o addopts=", "python3 -B -m pytest", "pytest -v"],
    ["pytest", "PYTEST_ADDOPTS='-p no:randomly' pytest", "PYTEST_ADDOPTS='-k test_a' pytest"],
    ["make", "make CC=clang", "make DRY_RUN=0", "CFLAGS='-O2 -fcommon' make", "MAKEFLAGS=-j1 make"],
    ["npm test", "NODE_OPTIONS='--loader ts-node/esm --max-old-space-size=4096' npm test"],
    ["perl a.pl", "perl -Mstrict -Ilib a.pl"],
    ["bash j.sh", "bash j.sh -n", "bash -eu j.sh"],
    ["./d.sh", "./d.sh -h 10"],
  ]),
)("`%s` can be the fix of `%s`", (passed, failed) => expect(reason(failed, passed)).toBeUndefined());

test.each([
  ["DRY_RUN", "1", true],
  ["DRY_RUN", "false", false],
  ["npm_config_ignore_scripts", "true", true],
  ["SKIP", "flake8", true],
  ["HUSKY", "0", true],
  ["HUSKY", "1", false],
  ["FORCE_PUSH_URL", "x", false],
])("%s=%s skips a check: %p", (name, value, skips) => expect(isForcing(name, value)).toBe(skips));
