import { expect, test } from "bun:test";
import { isRoutine } from "../../src/command/routine.ts";
import { scriptJobs } from "../../src/command/script.ts";

test.each([
  "npm ci",
  "pnpm install --frozen-lockfile",
  "cd web && npm install",
  "make -j8",
  "cd .. && make",
  "uv sync",
  "./gradlew build",
  ".venv/bin/pip install -e '.[dev]'",
])("`%s` may run unattended", (step) => expect(isRoutine(scriptJobs(step), {})).toBe(true));

test.each([
  "make -C deploy",
  "cd deploy && make",
  "make -f clean-db.mk",
  "make clean-db",
  "make deploy",
  "npm install $(cat list)",
  "make SHELL=./x",
  "MAKEFILES=x.mk make",
  "make -j$(./x)",
  "npm install <(./x)",
  "npm install -g x",
  "npm install --prefix /usr",
  "npm install left-pad",
  "npm ci && ./x",
  "npm ci >state",
  "sudo make",
  "../other/make",
  "cargo build --manifest-path ../x/Cargo.toml",
  "mvn install",
  "pip install -r requirements.txt",
])("`%s` needs a yes", (step) => expect(isRoutine(scriptJobs(step), {})).toBe(false));

test("pip may run unattended in a virtualenv", () =>
  expect(isRoutine(scriptJobs("pip install -r requirements.txt"), { VIRTUAL_ENV: "/v" })).toBe(true));
