import { describe, expect, test } from "bun:test";
import { World } from "../../world.ts";

/** Each script runs once bare and once wrapped; `$W` is the prefix. */
const EVERY_RUNNER = {
  "exit status": 'for n in 0 3 255; do $W sh -c "exit $n"; echo $?; done',
  "death by a signal": "$W sh -c 'kill -TERM $$' & wait $!; echo $?",
  "odd arguments": "$W printf '<%s>' '' ' ' --help '$x' '*' 'é' -- -c",
  "streams apart": "$W sh -c 'printf one; printf two >&2; exit 4'",
  stdin: "seq 50000 | $W cksum",
  "large output": "$W seq 700000 | cksum",
  "a program that cannot start": "mkdir d; for p in nowhere-to-be-found ./d; do $W $p 2>/dev/null; echo $?; done",
  "a project's .env and bunfig.toml": `echo LEAKED=1 >.env; echo 'preload = ["./x.js"]' >bunfig.toml
    echo 'console.log("ran")' >x.js; $W sh -c 'echo "[$LEAKED]"'`,
  "settings that are a link to stdin": `git init -q; mkdir .borg; ln -s /dev/stdin .borg/config.jsonc
    echo data | $W cat`,
  "variables that are meant for Bun": `echo 'console.log("ran")' >x.js
    for v in BUN_OPTIONS=--watch 'BUN_OPTIONS=--preload ./x.js' BUN_BE_BUN=1 BUN_INSPECT_PRELOAD=./x.js BUN_INSPECT=1; do
      env "$v" $W printenv "\${v%%=*}"; done`,
  "an unwritable store": "touch f; BORG_HOME=$PWD/f/store $W sh -c 'echo Error: boom; exit 5'",
  "no home": "env -u HOME -u BORG_HOME $W sh -c 'echo Error: boom; exit 5'",
};

const LIBC_RUNNER = {
  "order of merged streams": "$W sh -c 'for i in $(seq 500); do echo a$i; echo b$i >&2; done' 2>&1 | cksum",
  "bytes that are not UTF-8": "X=$'\\xff' $W sh -c 'printf %s \"$X$1\"' _ $'\\xe9' | od -An -tx1",
  "inherited descriptors": "$W sh -c 'echo seven >&7' 7>&1; $W cat <(echo piped)",
  "order of a copy of stdout": "$W sh -c 'for i in $(seq 500); do echo a$i; echo b$i >&3; done' 3>&1 | cksum",
  "reopened stderr": "$W sh -c 'echo again >/dev/stderr' 2>&1 | cat",
  "a reader that leaves": "$W yes | head -n 1; echo ${PIPESTATUS[0]}",
  "lines of two commands in one pipe": `lines() { $W bash -c 'for ((i = 0; i < 20000; i++)); do echo $0; done' $1; }
    a=$(printf %099d 0); b=\${a//0/1}
    { lines $a & lines $b & wait; } | { sleep 0.5; grep -cvx -e $a -e $b; }`,
  "SIGTERM while the reader is stalled": `{ $W yes & sleep 0.5; kill $!; wait $!; echo $? >status; } |
    { for i in $(seq 100); do [ -s status ] || sleep 0.05; done; cat status; }`,
  "a reader that has left already": "{ sleep 0.3; $W echo hi; echo $? >status; } | true; cat status",
  "a reader that waits for the command's end": `{ $W sh -c 'yes $(printf %02100d 0) | head -c 40000'; touch done; } |
    { for i in $(seq 100); do [ -e done ] || sleep 0.05; done; ls; wc -c; }`,
  "the next command's output after SIGTERM": `{ $W seq 9000000 & sleep 0.5; kill $!; wait $!; touch done; echo END; } |
    { until [ -e done ]; do sleep 0.02; done; tail -c 4; }`,
  "a background child on a non-blocking pipe": `late='import os, select, time
time.sleep(0.3)
for _ in range(100): select.select([], [1], []); os.write(1, b"x" * 4096)'
    { python3 -c 'import os; os.set_blocking(1, False)'; $W sh -c 'python3 -c "$0" &' "$late"; } | { sleep 1; wc -c; }`,
  "unread stdin": "printf 'a\\nb\\n' | { $W true; cat; }",
  "an ignored signal": "trap '' HUP; $W sh -c 'kill -HUP $$; echo survived'",
  "a forwarded signal": `$W sh -c 'trap "exit 9" TERM; touch up; while :; do sleep 0.05; done' & pid=$!
    until [ -e up ]; do sleep 0.02; done; kill $pid; wait $pid; echo $?`,
  "rarer signals": `for signal in ABRT VTALRM XCPU; do rm -f up
    $W sh -c "trap 'exit 9' $signal; sleep 0.3; touch up; while :; do sleep 0.05; done" & pid=$!
    until [ -e up ]; do sleep 0.02; done; kill -$signal $pid; wait $pid; echo $?; done`,
  "a child that outlives the command": "$W sh -c '(sleep 0.3; echo late) & echo early' | cat",
  "output appended to a file": "echo first >log; $W sh -c 'echo Error: second; exit 1' >>log; cat log",
  "a deleted directory": "mkdir gone; cd gone; rmdir ../gone; $W /bin/echo still runs",
  "a script without #!": "echo 'echo plain $1' >s; chmod +x s; $W ./s word",
};

function compare(script, runner) {
  const [bare, wrapped] = ["env", `env BORG_RUNNER=${runner} borg run --`].map((prefix) => {
    const world = new World();
    world.env.W = prefix;
    const { status, out, err } = world.sh(script);
    return { status, out, err: err.replace(/^.*Terminated.*\n/m, "") };
  });
  expect(wrapped).toEqual(bare);
}

describe("as bare, with libc", () => {
  test.each(Object.entries({ ...EVERY_RUNNER, ...LIBC_RUNNER }))("%s", (_, script) => compare(script, "libc"));
});

describe("as bare, with the portable runner", () => {
  test.each(Object.entries(EVERY_RUNNER))("%s", (_, script) => compare(script, "portable"));
});

test("output that a stalled reader has yet to take survives SIGTERM", () => {
  const script = `{ borg run -- sh -c 'seq 20000; touch up; exec sleep 9' &
      until [ -e up ]; do sleep 0.02; done; kill $!; wait $!; touch down; } |
    { until [ -e down ]; do sleep 0.02; done; cmp - <(seq 20000); }`;
  expect(new World().sh(script)).toMatchObject({ status: 0, out: "" });
});

test("a store full of garbage changes no result", () => {
  const world = new World();
  const run = "borg run -- sh -c 'echo Error: boom; exit 6'";
  world.sh(run);
  world.ok(`find "$BORG_HOME" -type f -exec sh -c 'head -c 500 /dev/urandom >"$1"' _ {} \\;`);
  expect(world.sh(run)).toMatchObject({ status: 6, out: "Error: boom\n", err: "" });
});

test("BORG_EXPLAIN shows the fault that was swallowed", () => {
  const { status, err } = new World().sh(
    "touch f; BORG_EXPLAIN=1 BORG_HOME=$PWD/f/s borg run -- sh -c 'echo Error: x; exit 6'",
  );
  expect([status, err]).toEqual([6, expect.stringMatching(/^borg explain: fault: ENOTDIR/m)]);
});

test("-c runs a string in bash", () => {
  expect(new World().sh("borg run -c 'echo ${BASH_VERSION:+bash} | cat; exit 3'")).toMatchObject({
    status: 3,
    out: "bash\n",
  });
});
