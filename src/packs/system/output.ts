import { type Format, firstGroup, type Output } from "../format.ts";

/** `(eval):cd:1: `, `zsh: `, `bash: -c: line 4: `, `/bin/sh: 1: `. */
const SIGNED_BY_A_SHELL =
  /^(?:\(eval\)|(?:\S*\/|-)?(?:ba|da|z|k|a)?sh)(?::[a-z.]+)?(?::\d+)?: (?:(?:eval|-c|(?:line )?\d+): )*(?!.*(?:warning: |job control|terminal process group|\d (?:Aborted|Terminated|Done|Exit))|`)(?=\S)/;

const shell: Format = {
  name: "shell",
  causes: [
    { has: "not found", line: /: (?:command )?not found(?:: \S+)?$/, weight: 76 },
    { has: ": line ", line: /^\S+: line \d+: (?!warning| *\d+ (?:Aborted|Terminated|Done|Exit)|`)/, weight: 72 },
    { has: "no matches found: ", line: /^\S+ no matches found: /, weight: 76 },
    { has: "(eval):", line: SIGNED_BY_A_SHELL, weight: 76, class: "bad_arguments" },
    { has: "zsh:", line: SIGNED_BY_A_SHELL, weight: 76, class: "bad_arguments" },
    { has: "sh:", line: SIGNED_BY_A_SHELL, weight: 72 },
    { has: "Unknown command", line: /^fish: Unknown command/, weight: 76 },
  ],
};

const textTools: Format = {
  name: "text tools",
  causes: [
    { has: "sed: ", line: /^sed: (?:\d+: "|-e expression #)/, weight: 70, class: "bad_arguments" },
    // Where grep gives an error, ugrep only warns.
    { has: "grep: warning: ", line: /^u?grep: warning: .*: No such file or directory$/, weight: 70 },
  ],
};

const shellcheck: Format = {
  name: "shellcheck",
  causes: [
    { has: "^ SC", line: /^\^-*\^ (SC\d+.*)/, say: firstGroup, is: "lint" },
    { has: "^-- SC", line: /^\^-- (SC\d+.*)/, say: firstGroup, is: "lint" },
  ],
};

/** Which files a format check lists makes no difference to its cure. */
const formatters: Format = {
  name: "formatters",
  causes: [{ has: " formatted", line: /\bfiles (?:are|were) not (?:\w+ly )?formatted\b/, is: "lint", whole: true }],
};

/** libyaml and its ports say what they were reading, then where, and only then what was wrong. */
const yaml: Format = {
  name: "yaml",
  continuations: [
    {
      has: ": while ",
      line: /: while (?:pars|scann|construct)ing [a-z ]+$/,
      next: /^(?:expected|found|did not|could not) /,
    },
  ],
};

/** Ways of listing a failed test that many runners share. */
const anyRunner: Format = {
  name: "tests",
  failedTests: [
    { has: "not ok ", line: /^not ok \d+ (?:- )?(?!.*# (?:TODO|SKIP))(.+)/ },
    { has: ") ", line: /^\d{1,3}\) (?!Failure:|Error:)(.+?):?$/ },
    { has: "✖ ", line: /^✖ (.+) \([\d.]+m?s\)$/ },
    { has: "✕ ", line: /^✕ (.+?)(?: \(\d+ m?s\))?$/ },
    { has: "✗ ", line: /^✗ (.+?)(?: \[[\d.]+m?s\])?$/ },
    { has: "× ", line: /^× (.+) \d+m?s$/ },
    { has: "[fail]: ", line: /^✘ \[fail\]: (.+)/ },
    { has: "FAIL", line: /^(\S.*?)(?: \.{3,}| {2}) *FAIL(?:ED)?(?: \(.*\))?$/ },
    { has: " FAILED", line: /^(\S+(?: \S+){3,}) FAILED$/ },
    { has: "Failure: ", line: /^Failure: (\w+\(\S+\))/ },
    { has: " in (", line: /^(?:FAIL|ERROR) in \((\S+)\)/ },
    { has: "ERROR", line: /^(\S.*?)(?: \.{3,}| {2}) *ERROR$/ },
    { has: "FAIL", line: /^\[?FAIL\]?:? +(\S+)(?: \(.*\))?$/ },
  ].map((sign) => ({ ...sign, vague: true })),
};

export const output: Output = {
  formats: [shell, textTools, shellcheck, formatters, yaml, anyRunner],
  complainers:
    "awk cat chmod cp curl cut date diff find gh git go grep head ln ls mkdir mv ps rg rm rmdir sed sort ssh stat tail tar touch tr ugrep wc xargs".split(
      " ",
    ),
  prefixes: [
    // syslog, journalctl
    { has: "]: ", prefix: /^[A-Z][a-z]{2} [ \d]\d \d\d:\d\d:\d\d \S+ [^\s[]+\[\d+\]: / },
  ],
  tags: [
    // TAP comments carry a test's own output.
    { starts: "# ", prefix: /^# /, tag: "" },
  ],
  dialects: [
    // zsh's `(eval):cd:1: no such file or directory: a` and dash's `can't cd to a`, in bash's words
    {
      has: "no such file",
      from: /^\S+:([a-z.]+):\d+: no such file or directory: (.+)|^(cd): no such file or directory: (.+)/,
      to: "$1$3: $2$4: No such file or directory",
    },
    { has: "can't cd to ", from: /can't cd to (.+)/, to: "$1: No such file or directory" },
    { has: "not found: ", from: /^.*\bcommand not found: (\S+)$/, to: "$1: command not found" },
    { has: "Unknown command", from: /^fish: Unknown command:? '?([^\s']+)'?.*/, to: "$1: command not found" },
    { has: "ommand not found", from: /^.*?(\S+): [Cc]ommand not found$/, to: "$1: command not found" },
    { has: ": not found", from: /^.*(?:sh|\d|exec): (\S+): not found$/, to: "$1: command not found" },
    {
      has: ": No such file",
      from: /^(?:\S*sh|borg|\S*env|g?make\S*): (?:line \d+: )?['‘]?([^\s'’]+)['’]?: No such file or directory$/,
      to: "$1: command not found",
    },
    { has: "no such file", from: /^\S+ no such file or directory: (\S+)$/, to: "$1: command not found" },
    { has: "no matches found: ", from: /^\S+ (?=no matches found: )/ },
    // It is the brackets that the shell took for a pattern, whichever word they are in.
    { has: "no matches found: ", from: /^(no matches found: )[^*?]*\[[^*?]*$/, to: "$1[…]" },
    { has: "permission denied: ", from: /^\S+ permission denied: (\S+)$/, to: "$1: Permission denied" },
    { has: "fish: ", from: /^fish: Unknown command\. '(.+)' exists but .*/, to: "$1: Permission denied" },
    { has: "ugrep: warning: ", from: /^ugrep: warning: /, to: "grep: " },
    { has: "parameter not set", from: /parameter not set$/, to: "unbound variable" },
  ],
  incidentals: [
    { has: " at <top-level>", from: / at <top-level>, line .*/ },
    { has: "Segmentation fault", from: /^(?:\d+ +)?Segmentation fault.*/, to: "Segmentation fault" },
    { has: "Killed", from: /^\d+ +Killed.*/, to: "Killed" },
  ],
  leads: [
    ...["(eval):", "zsh:"].map((has) => ({ has, from: /^(?:\(eval\)|zsh):([a-z.]+):\d+: /, to: "$1: " })),
    { has: "(eval):", from: SIGNED_BY_A_SHELL },
    { has: "sh:", from: SIGNED_BY_A_SHELL },
  ],
  trailers: [
    // shell
    "Aborted (core dumped)",
    " Aborted  ",
    "--help' for more information",
    // Many launchers: `Command failed with exit code 1: make`
    { has: "ommand failed", line: /^(?:\w*[Ee]rror:? )?Command failed(?: with exit code \d+)?: \S/ },
    { has: " failed with ", line: /uild failed with \d+ errors?:$/ },
    // tar
    "Child returned status",
    "Error is not recoverable",
    "Exiting with failure status",
    // patch
    "Hunk #",
  ],
  remedies: () => [
    {
      error:
        /command not found|: not found|executable file not found|\.h(?:pp)?'?:? (?:No such|file not)|shared librar|cannot find -l/,
      fix: /\b(?:apt|apt-get|brew|dnf|yum|apk|pacman) (?:\S+ )*?(?:install|add|-S)\b|^PATH=/,
    },
    { error: /permission denied/i, fix: /\bch(?:mod|own)\b/ },
    {
      error: /already in use|EADDRINUSE|already allocated/i,
      fix: /\b(?:p?kill|killall|fuser|stop|down)\b|^\w*PORT=|^--port/,
    },
    { error: /refused|not connect|not running/i, fix: /\b(?:systemctl|service|services|pg_ctl\w*) .*start\b/ },
    {
      error:
        /no such (?:table|column)|(?:relation|column|table) \S+ does(?: not|n't) exist|(?:pending|unapplied) migration|migrations? (?:\S+ )?(?:pending|not)/i,
      fix: /migrate|alembic upgrade|db:(?:setup|push|prepare)/,
    },
    {
      error:
        /\bnot (?:\w+ly )?formatted\b|\bformatt(?:er|ing)\b|reformat|code style|not sorted|incorrectly sorted|^Diff in /i,
      fix: /fmt\b|format|\bfix\b|--write|\b(?:black|isort|prettier)\b/,
    },
  ],
  libraryFolders: ["/usr/lib/", "/usr/include/", "/usr/share/", "/vendor/"],
};
