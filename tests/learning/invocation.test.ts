import { describe, expect, test } from "bun:test";
import { ERROR, JOB, Repository } from "../world.ts";

const HIT = `↳ borg scar: "${ERROR}" was hit before; `;
const MAKE = "borg run -- make";

function suggestion(hint) {
  return /`(.+)` (?:passed|worked)/.exec(hint)?.[1];
}

function withMakefile(recipe = "@./job.sh") {
  const repo = new Repository();
  repo.write("Makefile", `all:\n\t${recipe}\n`);
  repo.commit();
  return repo;
}

describe("environment", () => {
  test.each([
    ["a variable", "", "RATES=eu", "RATES=eu ./job.sh"],
    ["one that needs quotes", "", `RATES="a b'\\$c"`, `RATES='a b'\\''$c' ./job.sh`],
    ["a secret", "", "RATES=1 RATES_TOKEN=very-private-1", "RATES=1 RATES_TOKEN=*** ./job.sh"],
    ["an unset one", "OLD=1", "RATES=1", "RATES=1 env -u OLD ./job.sh"],
    ["a longer PATH", "", "RATES=1 PATH=$PWD/tools:$PATH", "PATH=tools:$PATH RATES=1 ./job.sh"],
    ["what follows the login or the PATH", "", "RATES=1 XDG_RUNTIME_DIR=/x NVM_BIN=/y NVM_INC=/z", "RATES=1 ./job.sh"],
    ["another terminal", "TMUX_PANE=%1 SHLVL=4", "RATES=1 TMUX_PANE=%2 SSH_TTY=x FORCE_COLOR=1", "RATES=1 ./job.sh"],
  ])("%s", (_, failing, passing, command) => {
    const repo = new Repository();
    repo.state("the table is empty");
    repo.fails(`${failing} ${JOB}`);
    repo.ok(`${passing} ${JOB}`);
    expect(suggestion(repo.fails(`${failing} ${JOB}`))).toBe(command);
  });

  test("from another kind of shell, only what the error names is kept", () => {
    const repo = new Repository();
    repo.state("RATES is not set");
    repo.fails();
    repo.ok(`A1=1 A2=1 A3=1 A4=1 A5=1 A6=1 RATES=1 ${JOB}`);
    expect(repo.scar().fix_cmd).toBe("RATES=1 ./job.sh");
  });

  test("values that did not change never reach the disk", () => {
    const repo = new Repository();
    repo.env.CUSTOMER = "an-ordinary-value";
    repo.fails();
    expect(repo.stored()).not.toContain("an-ordinary-value");
  });
});

test("a folder taken off the PATH is named, in a command that can be pasted", () => {
  const repo = new Repository();
  repo.write("job.sh", "#!/bin/sh\n! command -v seeder || { echo 'Error: seeder 1.2 is too old'; exit 1; }\n");
  repo.write("../old tools/seeder", "#!/bin/sh\n");
  const shadowed = `export PATH="${repo.root}/old tools:$PATH";`;
  repo.fails(`${shadowed} ${JOB}`);
  repo.ok(JOB);
  expect(repo.stored()).not.toContain("/usr/bin");
  const command = suggestion(repo.fails(`${shadowed} ${JOB}`));
  expect(command).toContain("old tools");
  repo.ok(`${shadowed} ${command}`);
});

describe("a variable that dodges the failure", () => {
  test.each([
    ["in borg's environment", `MAKEFLAGS=-n ${MAKE}`],
    ["on the command line", "borg run -c 'MAKEFLAGS=i make'"],
    ["for a tool that make starts", `RATES=1 PYTEST_ADDOPTS='-k other' ${MAKE}`],
    ["by its name", `RATES=1 DRY_RUN=1 ${MAKE}`],
  ])("%s leaves it open for the real fix", (_, dodging) => {
    const repo = withMakefile();
    repo.fails(MAKE);
    repo.ok(dodging);
    expect(repo.records()).toEqual([]);
    repo.ok(`RATES=2 ${MAKE}`);
    repo.ok(dodging);
    expect(repo.records().map(({ cmd, fix_cmd }) => cmd ?? fix_cmd)).toEqual(["RATES=2 make", "RATES=2 make"]);
  });

  test("is none if the failure had it too", () => {
    const repo = withMakefile();
    repo.env.PYTEST_ADDOPTS = "-m fast";
    repo.fails(MAKE);
    repo.ok(`RATES=1 ${MAKE}`);
    expect(repo.scar().fix_cmd).toBe("RATES=1 make");
  });
});

describe("command", () => {
  test("a flag is a fix, and is not suggested to a run that has it", () => {
    const repo = new Repository();
    repo.fails();
    repo.ok(`${JOB} --seed`);
    expect(repo.fails()).toBe(`${HIT}\`./job.sh --seed\` passed.`);
    repo.write("job.sh", `#!/bin/sh\necho '${ERROR}'; exit 1\n`);
    expect(repo.fails(`${JOB} --seed`)).toBe("");
  });

  test("verbosity is no change", () => {
    const repo = new Repository();
    repo.fails();
    repo.ok(`echo ok >state; RUST_BACKTRACE=1 ${JOB} -v`);
    expect(repo.scar()).toMatchObject({ fix_cmd: null, fix_edits: ["state"] });
  });

  test("a file for the output is no change, but is written by the rerun", () => {
    const repo = new Repository();
    repo.fails();
    repo.ok("echo ok >state; borg run -c './job.sh > ../first'; git checkout -q state");
    expect(repo.scar().fix_cmd).toBeNull();
    repo.fails("borg run -c './job.sh > ../second'");
    repo.ok("rm ../second; borg fix --yes");
    expect(repo.exists("../second")).toBe(true);
  });

  test("a script that only prints an error and exits gets its hint", () => {
    const repo = new Repository();
    repo.teach();
    expect(repo.fails(`borg run -- sh -c 'echo ${ERROR}; exit 1'`)).toStartWith(HIT);
  });

  test("a command that cannot start is a failure like any other", () => {
    const repo = new Repository();
    repo.ok("chmod -x job.sh; echo ok >state; git commit -qam plain");
    repo.fails();
    repo.ok(`chmod +x job.sh; ${JOB}; chmod -x job.sh`);
    expect(repo.scar()).toMatchObject({ class: "denied", fix_edits: ["job.sh"] });
    expect(repo.fails()).toContain("editing job.sh");
  });

  test("a directory is a fix when the failing one has no manifest, and is pasted from anywhere", () => {
    const repo = new Repository();
    repo.write("api/Makefile", "all:\n\t@true\n");
    repo.write("web/notes", "");
    repo.fails(MAKE);
    repo.ok(`cd api; ${MAKE}`);
    expect([MAKE, `cd web; ${MAKE}`].map((run) => suggestion(repo.fails(run)))).toEqual([
      "cd api && make",
      "cd ../api && make",
    ]);
  });

  test("a shell string and plain arguments are the same job", () => {
    const repo = new Repository();
    repo.fails("borg run -c 'cd . && ./job.sh 2>&1'");
    repo.ok("borg run -- env RATES=1 ./job.sh");
    expect(suggestion(repo.fails("borg run -- sh job.sh"))).toBe("RATES=1 ./job.sh");
  });
});

describe("steps", () => {
  function stepsAfter(between) {
    const repo = new Repository();
    repo.write("job.sh", `#!/bin/sh\n[ -e ../seeded ] || { echo '${ERROR}'; exit 1; }\n`);
    for (const name of ["a", "b", "c", "fmt", "lint", "run-tests"]) repo.write(`${name}.sh`, "#!/bin/sh\nexit $1\n");
    repo.fails();
    repo.ok(`${between}; touch ../seeded; ${JOB}`);
    return repo.scars().flatMap(({ fix_steps }) => fix_steps);
  }

  test.each([
    ["in their order", "for s in a b c; do borg run ./$s.sh; done", ["./a.sh", "./b.sh", "./c.sh"]],
    ["a formatter, but no check", "borg run ./lint.sh; borg run ./fmt.sh", ["./fmt.sh"]],
    ["each once", "borg run ./a.sh; borg run ./a.sh", ["./a.sh"]],
    ["none that failed", "borg run ./a.sh 1; borg run ./b.sh", ["./b.sh"]],
    ["none from a third session", "BORG_SESSION_ID=third borg run ./a.sh; borg run ./b.sh", ["./b.sh"]],
    ["no look-around or test", "borg run ls; borg run git status; borg run borg list; borg run ./run-tests.sh", []],
    ["with the way to their directory", "mkdir sub; (cd sub; borg run ../a.sh)", ["cd sub && ../a.sh"]],
  ])("%s", (_, between, steps) => expect(stepsAfter(between)).toEqual(steps));
});

describe("protocols", () => {
  const protocols = (repo) => repo.records().filter(({ kind }) => kind === "protocol");

  test("a build tool's working invocation is offered for other errors once it has cured two", () => {
    const repo = withMakefile();
    repo.fails(MAKE);
    repo.ok(`RATES=1 ${MAKE}`);
    repo.state("something else");
    expect(repo.fails(MAKE)).toBe("");
    repo.ok(`RATES=1 ${MAKE}`);
    repo.state("a third thing");
    expect(repo.fails(MAKE)).toBe("↳ borg protocol: `RATES=1 make` worked here before.");
  });

  test("a script has none", () => {
    const repo = new Repository();
    repo.fails();
    repo.ok(`RATES=1 ${JOB}`);
    expect(protocols(repo)).toEqual([]);
  });

  test("one that came with an edit is offered only once it has worked without", () => {
    const repo = withMakefile("@test -n '$(RATES)'");
    repo.fails(MAKE);
    repo.ok(`touch new; RATES=1 ${MAKE}`);
    expect([repo.fails(MAKE), protocols(repo).length]).toEqual(["", 1]);
    repo.ok(`RATES=1 ${MAKE}`);
    expect(repo.fails(MAKE)).toContain("borg protocol");
  });

  test("a pass under the invocation that failed retires it", () => {
    const repo = withMakefile();
    repo.fails(MAKE);
    repo.ok(`RATES=1 ${MAKE}; echo ok >state; ${MAKE}`);
    expect(protocols(repo)).toEqual([]);
  });
});

test("a command with paths can be pasted in another folder", () => {
  const repo = new Repository();
  repo.fails();
  repo.ok(`${JOB} --seed; mkdir docs`);
  expect(repo.fails("cd docs; borg run -- ../job.sh")).toContain("`../job.sh --seed` worked instead");
});

test("a hint for a line that changed directory leads there once, in the order of its commands", () => {
  const repo = new Repository();
  repo.write(
    "api/Makefile",
    "all:\n\t@test -e ../../built -a -n '$(MODE)' || { echo 'Error: not ready'; exit 1; }\nprepare:\n\t@touch ../../built\n",
  );
  repo.fails("borg run -c 'cd api && make'");
  repo.ok("cd api; borg run make prepare; MODE=1 borg run make; rm ../../built");
  expect(repo.fails("borg run -c 'cd api && make'")).toEndWith(
    "it passed after running `cd api && make prepare`, then `MODE=1 make`.",
  );
});

test("a hint holds no absolute path of the checkout", () => {
  const repo = new Repository();
  repo.write("job.sh", '#!/bin/sh\n[ -n "$1" -a -e cache ] || { echo "Error: cannot open $PWD/rates.db"; exit 1; }\n');
  repo.fails();
  repo.ok(`borg run mkdir $PWD/cache; ${JOB} --db=$PWD/rates.db; rmdir cache`);
  expect(repo.fails()).toBe(
    '↳ borg scar: "Error: cannot open rates.db" was hit before; `./job.sh --db="$PWD"/rates.db` passed.',
  );
  expect(repo.json(`borg show --json ${repo.scar().id}`).episodes[0].steps).toEqual(["mkdir ./cache"]);
});
