import { describe, expect, test } from "bun:test";
import { JOB, Repository } from "../world.ts";

const traceback = (file, error) =>
  `Traceback (most recent call last):\n  File "${file}", line 3, in load\n    rows[0]\n${error}\n`;

/** `./job.sh` prints a file outside the repository and fails, for as long as that file exists. */
class Puppet extends Repository {
  constructor() {
    super();
    this.write("job.sh", "#!/bin/sh\n[ ! -e ../says ] || { cat ../says; exit 1; }\n");
    for (const file of ["a.py", "b.py", "c.py", "pool.py", "server.go"]) this.write(file, "code\n");
    this.commit();
  }

  raise(file, error, command = JOB) {
    this.write("../says", traceback(file, error));
    return this.fails(command);
  }

  /** Edits these files, passes, and takes the edits back. */
  mend(files, command = JOB) {
    for (const file of files) this.ok(`echo more >> ${file}`);
    this.ok(`rm ../says; ${command}; git checkout -q .; git clean -qf`);
  }
}

describe("the same words in several files", () => {
  test("each file gets its own fix for a stock error", () => {
    const repo = new Puppet();
    const error = "ZeroDivisionError: division by zero";
    for (const file of ["a.py", "b.py"]) {
      repo.raise(file, error);
      repo.mend([file]);
    }
    expect(repo.raise("a.py", error)).toEndWith("it passed after editing a.py.");
    expect(repo.raise("b.py", error)).toEndWith("it passed after editing b.py.");
    expect(repo.raise("c.py", error)).toBe("");
  });

  test("`fix` does not patch one file for an error in another", () => {
    const repo = new Puppet();
    const error = "ZeroDivisionError: division by zero";
    repo.raise("b.py", error);
    repo.mend(["b.py"]);
    repo.raise("a.py", error);
    expect(repo.sh("borg fix --yes")).toMatchObject({ status: 1, err: expect.stringContaining("an error in b.py") });
    expect(repo.read("b.py")).toBe("code\n");
  });

  test("a step that ran while one file was mended is no fix", () => {
    const repo = new Puppet();
    repo.write("setup.sh", "#!/bin/sh\n");
    repo.raise("a.py", "SyntaxError: invalid syntax");
    repo.ok("borg run -- ./setup.sh");
    repo.mend(["a.py"]);
    expect(repo.raise("a.py", "SyntaxError: invalid syntax")).toEndWith("it passed after editing a.py.");
    expect(repo.raise("b.py", "SyntaxError: invalid syntax")).toBe("");
  });

  test("an error with a subject gets the latest edit that is still to be made", () => {
    const repo = new Puppet();
    const error = "KeyError: 'rates'";
    repo.raise("a.py", error);
    repo.mend(["a.py"]);
    expect(repo.raise("b.py", error)).toEndWith("editing a.py.");
    repo.mend(["b.py"]);
    expect(repo.raise("a.py", error)).toEndWith("editing b.py.");
    repo.ok("echo more >>b.py");
    expect(repo.raise("a.py", error)).toEndWith("editing a.py.");
    repo.write("a.py", "rewritten\n");
    expect(repo.raise("a.py", error)).toBe("");
  });
});

describe("an error that another only hid", () => {
  test("a setting that was dropped and put back is not its fix", () => {
    const repo = new Puppet();
    repo.raise("a.py", "KeyError: 'rates'", `MODE=1 ${JOB}`);
    repo.raise("b.py", "RuntimeError: no mode is set");
    repo.mend(["a.py"], `MODE=1 ${JOB}`);
    expect(repo.raise("a.py", "KeyError: 'rates'", `MODE=1 ${JOB}`)).toEndWith("before; it passed after editing a.py.");
  });

  test("nor are edits that have nothing to do with it", () => {
    const repo = new Puppet();
    repo.raise("a.py", "KeyError: 'rates'");
    repo.write("notes.md", "");
    repo.raise("b.py", "RuntimeError: worker lost");
    repo.mend(["a.py"]);
    expect(repo.raise("a.py", "KeyError: 'rates'")).toContain("editing a.py");
  });

  test("a known fix outlasts what was edited before the error gave way", () => {
    const repo = new Puppet();
    repo.raise("a.py", "KeyError: 'rates'");
    repo.mend(["a.py"]);
    repo.raise("a.py", "KeyError: 'rates'");
    repo.write("other.py", "");
    repo.raise("b.py", "RuntimeError: worker lost");
    repo.mend(["a.py"]);
    expect(repo.raise("a.py", "KeyError: 'rates'")).toContain("editing a.py");
  });
});

describe("edits that precede a flake's pass", () => {
  const error = "RuntimeError: worker lost";
  function flaky() {
    const repo = new Puppet();
    repo.raise("a.py", error);
    repo.mend([]);
    repo.raise("a.py", error);
    return repo;
  }

  test("prose and another language's code are not offered", () => {
    const repo = flaky();
    repo.mend(["notes.md", "server.go"]);
    expect(repo.raise("a.py", error)).toBe("");
  });

  test.each(["TimeoutError: the call timed out", "OSError: [Errno 98] Address already in use"])(
    "after %s, such edits are offered once they have worked twice",
    (passing) => {
      const repo = new Puppet();
      for (const _ of [1, 2]) {
        expect(repo.raise("a.py", passing)).toBe("");
        repo.mend(["server.go"]);
      }
      expect(repo.raise("a.py", passing)).toEndWith("editing server.go.");
    },
  );

  test("other edits too must work twice", () => {
    const repo = flaky();
    repo.mend(["pool.py"]);
    expect(repo.raise("a.py", error)).toBe("");
    repo.mend(["pool.py"]);
    expect(repo.raise("a.py", error)).toEndWith("editing pool.py.");
  });
});

test("code in the error's language is named, and other code and prose are not", () => {
  const repo = new Puppet();
  repo.raise("main.py", "KeyError: 'rates'");
  repo.mend(["a.md", "server.go", "c.py"]);
  expect(repo.scar().fix_edits).toEqual(["c.py"]);
});

test("a new file that the error does not name is offered only for the same failure", () => {
  const repo = new Puppet();
  repo.raise("a.py", "KeyError: 'rates'");
  repo.mend(["conftest.py"]);
  expect(repo.raise("b.py", "KeyError: 'rates'")).toBe("");
  expect(repo.raise("a.py", "KeyError: 'rates'")).toEndWith("editing conftest.py.");
});

test("half of a patch is not offered", () => {
  const repo = new Puppet();
  repo.raise("main.py", "KeyError: 'rates'");
  repo.mend(["a.py", "b.py"]);
  repo.write("b.py", "rewritten\n");
  expect(repo.raise("main.py", "KeyError: 'rates'")).toBe("");
});

test("a setting that only starts like a terminal's own is part of the fix", () => {
  const repo = new Puppet();
  repo.raise("a.py", "ValueError: hist needs more bins");
  repo.mend(["other.py"], "borg run -c 'HIST_BINS=9 ./job.sh'");
  expect(repo.scar().fix_cmd).toBe("HIST_BINS=9 ./job.sh");
});

const REFUSED = "ConnectionRefusedError: [Errno 111] Connection refused";
const LINK = "\nThe above exception was the direct cause of the following exception:\n\n";

test.each([
  ["python", traceback("socket.py", REFUSED) + LINK + traceback("a.py", "ConnectionError: cannot reach ADDRESS")],
  [
    "pytest",
    `___ test_a ___\n>   sock.connect(sa)\nE   ${REFUSED}\n${LINK}>   load()\nE   ConnectionError: cannot reach ADDRESS\n\na.py:3: ConnectionError\n1 failed\n`,
  ],
])("a refused connection is another error for each service: %s", (_, output) => {
  const repo = new Puppet();
  const fps = ["localhost:5432", "127.0.0.1:5432", "localhost:6379"].map(
    (address) => repo.json("borg fingerprint --json", output.replace("ADDRESS", address)).fp,
  );
  expect(fps.map((fp) => fp === fps[0])).toEqual([true, true, false]);
});

test.each([
  "[lint] ERROR task failed",
  'error: script "lint" exited with code 1',
  "Failed:    web#test",
  "error: Recipe `lint` failed on line 2 with exit code 1",
  "husky - pre-commit script failed (code 1)",
])("a runner's trailer is no key: %s", (trailer) => {
  expect(new Puppet().json("borg fingerprint --json || true", `${trailer}\n`).fp).toBeNull();
});
