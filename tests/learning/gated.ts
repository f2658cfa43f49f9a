import { JOB, Repository } from "../world.ts";

/** `./job.sh` prints what is in ../says and fails, until `./cure.sh` has run. The other scripts do nothing. */
export class Gated extends Repository {
  constructor(says = "Error: the table is not ready") {
    super();
    this.write("job.sh", "#!/bin/sh\n[ -e ../ready ] || { cat ../says; exit 1; }\n");
    this.write("cure.sh", "#!/bin/sh\ntouch ../ready\n");
    for (const name of ["a", "b", "c", "d"]) {
      this.write(`${name}.sh`, "#!/bin/sh\n");
      this.write(`${name}.py`, "code\n");
    }
    this.says(says);
    this.commit();
  }

  says(words) {
    this.write("../says", `${words}\n`);
  }

  /** Fails, edits, runs steps, passes and brings the error back. Returns the failure's hint. */
  episode(steps, edits = []) {
    const hint = this.fails();
    const work = [...edits.map((name) => `echo more >>${name}.py`), ...steps.map((step) => `borg run -- ${step}`)];
    this.ok(`${work.map((line) => `${line}; `).join("")}touch ../ready; ${JOB} && rm ../ready && git checkout -q .`);
    return hint;
  }

  /** What the next failure's hint says to do. */
  advice() {
    return this.fails().replace(/^.* was hit before; /, "");
  }

  shown() {
    return this.ok(`borg show ${this.scar().id}`);
  }
}
