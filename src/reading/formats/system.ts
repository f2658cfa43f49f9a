import { type Format, firstGroup } from "../format.ts";

export const shell: Format = {
  name: "shell",
  causes: [
    { has: "not found", line: /: (?:command )?not found(?:: \S+)?$/, weight: 76 },
    { has: ": line ", line: /^\S+: line \d+: (?!warning| *\d+ (?:Aborted|Terminated|Done|Exit)|`)/, weight: 72 },
    { has: "no matches found: ", line: /^\S+ no matches found: /, weight: 76 },
    { has: "Unknown command", line: /^fish: Unknown command/, weight: 76 },
  ],
};

export const git: Format = {
  name: "git",
  causes: [
    { has: "CONFLICT (", line: /^CONFLICT \(/ },
    { has: "rejected]", line: /^! \[(?:remote )?rejected\]/, weight: 78 },
  ],
};

export const docker: Format = {
  name: "docker",
  causes: [{ has: "failed to solve: ", line: /failed to solve: (?!process )(.+)/, say: firstGroup, weight: 76 }],
};

export const shellcheck: Format = {
  name: "shellcheck",
  causes: [
    { has: "^ SC", line: /^\^-*\^ (SC\d+.*)/, say: firstGroup, is: "lint" },
    { has: "^-- SC", line: /^\^-- (SC\d+.*)/, say: firstGroup, is: "lint" },
  ],
};

/** Which files a format check lists makes no difference to its cure. */
export const formatters: Format = {
  name: "formatters",
  causes: [{ has: " formatted", line: /\bfiles (?:are|were) not (?:\w+ly )?formatted\b/, is: "lint", whole: true }],
};

/** libyaml and its ports say what they were reading, then where, and only then what was wrong. */
export const yaml: Format = {
  name: "yaml",
  sequels: [
    {
      has: ": while ",
      line: /: while (?:pars|scann|construct)ing [a-z ]+$/,
      next: /^(?:expected|found|did not|could not) /,
    },
  ],
};

export const terraform: Format = {
  name: "terraform",
  only: ".tf line ",
  // The title is one of a few dozen; the sentence below the excerpt names the subject.
  causes: [
    {
      has: "Error: ",
      line: /^Error: [A-Z][a-z]*(?: [a-z]+)+$/,
      next: /^[A-Z][a-z]* .*[a-z]/,
      within: 12,
      wrapped: true,
      say: (title, detail) => `${title.input} ${detail?.input.split(". ")[0]}`,
      is: "error",
    },
  ],
};

export const tex: Format = {
  name: "tex",
  causes: [
    {
      has: "! ",
      line: /^! (?:LaTeX Error|Package \w+ Error|Undefined control|Missing)/,
      next: /^l\.\d+ /,
      optional: true,
    },
  ],
};

/** Ways of listing a failed test that many runners share. */
export const anyRunner: Format = {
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
