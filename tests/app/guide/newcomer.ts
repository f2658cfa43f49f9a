import { Reporter } from "../../learning/reporter.ts";
import { Repository } from "../../world.ts";

const STAGES = {
  deps: "the quince library is missing",
  settings: "the till is not configured",
  schema: "no table named sales",
};

export const STEPS = ["./deps.sh", "./settings.sh", "./schema.sh"];
export const TALLY = "borg run -- tally";

/** A repository in which `tally` needs each of three scripts to have been run. */
export class Shop extends Repository {
  constructor() {
    super();
    const checks = Object.entries(STAGES).map(
      ([name, error]) => `[ -e ${name}.made ] || { echo "error: ${error}" >&2; exit 1; }`,
    );
    this.write("../bin/tally", `#!/bin/sh\n${checks.join("\n")}\n`);
    for (const name of Object.keys(STAGES)) this.write(`${name}.sh`, `#!/bin/sh\ntouch ${name}.made\n`);
    this.write(".gitignore", "*.made\n.env\n");
    this.commit();
  }

  firstDay() {
    for (const step of STEPS) {
      this.fails(TALLY);
      this.ok(`borg run -- ${step}`);
    }
    this.ok(TALLY);
    return this;
  }

  /** Commits, and returns the start of a script that runs in a new clone with an empty store. */
  clone(name = "clone") {
    this.commit();
    this.ok(`git clone -q . ../${name}`);
    return `cd ../${name}; export BORG_HOME=$HOME/${name};`;
  }
}

export function commandsIn(repo, section, start = "") {
  return repo.json(`${start} borg guide --json`)[section].map(({ cmd }) => cmd);
}

/** A line of a shared file that someone wrote by hand. */
export function strangers(fields) {
  return `${JSON.stringify({ kind: "scar", error_line: "Error: the ledger is locked", failed_cmd: "tally", shape: "tally", ms: 1, ...fields })}\n`;
}

/** An agent whose sessions are its own. */
export function newAgent() {
  const agent = new Reporter();
  delete agent.repo.env.BORG_SESSION_ID;
  return agent;
}
