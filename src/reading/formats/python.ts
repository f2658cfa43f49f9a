import { type Format, firstGroup, nextLine, ownLine } from "../format.ts";

export const python: Format = {
  name: "python",
  causes: [
    {
      has: "Traceback (most recent call last)",
      line: /Traceback \(most recent call last\):$/,
      next: /^[A-Za-z_][\w.<>]*(?::|$)/,
      within: 400,
      outdented: true,
      say: nextLine,
      fatal: true,
    },
    // A member of an exception group
    { has: "| ", line: /^\| ([\w.]+(?:Error|Exception): .+)/, say: firstGroup, weight: 80 },
  ],
};

export const pytest: Format = {
  name: "pytest",
  causes: [
    // The summary is cut to the terminal's width, so it counts only when tracebacks are off.
    { has: " - ", line: /^(?:FAILED|ERROR) \S+\.py(?:::.+?)? - (.+)/, say: firstGroup, weight: 48 },
    { has: "Failed: DID NOT", line: /^Failed: DID NOT /, is: "assertion" },
  ],
  failedTests: [
    { has: "_ ERROR collecting ", line: /^_+ ERROR collecting /, message: "error" },
    { has: "__ ", line: /^_{2,} .+ _{2,}$/, tagged: true },
    { has: "FAILED ", line: /^FAILED (\S+\.py(?:::.+?)?)(?: - |$)/ },
    { has: "ERROR ", line: /^ERROR (\S+\.py(?:::.+?)?)(?: - |$)/ },
    { has: ".py::", line: /^(\S+\.py::.+?) (?:FAILED|ERROR)\b/ },
  ],
  asides: [
    { has: "- Captured ", line: /^-+ Captured /, until: /^[_=]{2,} / },
    { has: "= warnings summary", line: /^=+ warnings summary/, until: /^={2,} / },
  ],
};

export const unittest: Format = {
  name: "unittest",
  failedTests: [
    { has: "FAIL: ", line: /^FAIL: (\w+ \([\w.]+\))/ },
    { has: "ERROR: ", line: /^ERROR: (\w+ \([\w.]+\))/ },
  ],
};

export const doctest: Format = {
  name: "doctest",
  causes: [{ has: "Failed example:", line: /^Failed example:$/, next: /./, is: "assertion", weight: 80 }],
};

export const pydantic: Format = {
  name: "pydantic",
  sequels: [{ has: " validation error", line: /\d validation errors? for \S+$/, next: /./, withDetail: true }],
};

export const ruff: Format = {
  name: "ruff",
  only: "--> ",
  causes: [{ has: " ", line: /^[A-Z]{1,5}\d{3,4} \S/, next: /^--> /, within: 1, say: ownLine, is: "lint" }],
};
