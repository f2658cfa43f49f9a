import type { Job } from "./job.ts";
import { withDodges } from "./request.ts";
import { simpleJob } from "./simple.ts";
import { entryFor } from "./tools/tool.ts";
import { typedWords, unquoted } from "./words.ts";

/** Variables that hold flags, and the command that they hold them for. */
const CARRIERS: Record<string, string> = {
  PYTEST_ADDOPTS: "pytest",
  GOFLAGS: "go test",
  "MAKEFLAGS GNUMAKEFLAGS": "make",
  "CFLAGS CXXFLAGS CPPFLAGS LDFLAGS RUSTFLAGS": "cc",
  NODE_OPTIONS: "node --test",
  "MOCHA_OPTIONS JEST_OPTIONS JEST_ARGS": "jest",
  SPEC_OPTS: "rspec",
  "MAVEN_ARGS MAVEN_OPTS": "mvn",
  RUBOCOP_OPTS: "rubocop",
  SHELLCHECK_OPTS: "shellcheck",
  "TF_CLI_ARGS TF_CLI_ARGS_apply": "terraform apply",
};

export function carriesFlags(name: string): boolean {
  return entryFor(CARRIERS, name) !== undefined;
}

/** The job, narrowed or forced by the flags in a variable. They reach their tool through `make` or a script too. */
export function withCarried(job: Job, name: string, value: string): Job {
  const command = entryFor(CARRIERS, name)?.[1];
  if (!command) return job;
  // make writes its own first flags without a dash.
  const flags = command === "make" ? value.replace(/^(?=[a-z]+(?: |$))/i, "-") : value;
  const words = typedWords(`${command} ${flags}`).map((text) => ({ text, value: unquoted(text) }));
  const carried = simpleJob(words);
  const selection = carried.shape === job.shape ? [...job.selection, ...carried.selection] : job.selection;
  return { ...withDodges(job, carried), selection };
}
