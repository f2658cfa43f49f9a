import { type Format, firstGroup, nextLine, type Output, ownLine } from "../format.ts";

const python: Format = {
  name: "python",
  traceback: true,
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

const pytest: Format = {
  name: "pytest",
  tagged: true,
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
  ignored: [
    { has: "- Captured ", line: /^-+ Captured /, until: /^[_=]{2,} / },
    { has: "= warnings summary", line: /^=+ warnings summary/, until: /^={2,} / },
  ],
};

const unittest: Format = {
  name: "unittest",
  failedTests: [
    { has: "FAIL: ", line: /^FAIL: (\w+ \([\w.]+\))/ },
    { has: "ERROR: ", line: /^ERROR: (\w+ \([\w.]+\))/ },
  ],
};

const doctest: Format = {
  name: "doctest",
  causes: [{ has: "Failed example:", line: /^Failed example:$/, next: /./, is: "assertion", weight: 80 }],
};

const pydantic: Format = {
  name: "pydantic",
  continuations: [{ has: " validation error", line: /\d validation errors? for \S+$/, next: /./, withDetail: true }],
};

const ruff: Format = {
  name: "ruff",
  only: "--> ",
  causes: [{ has: " ", line: /^[A-Z]{1,5}\d{3,4} \S/, next: /^--> /, within: 1, say: ownLine, is: "lint" }],
};

export const output: Output = {
  formats: [python, pytest, unittest, doctest, pydantic, ruff],
  summaries: [
    { has: "OK", line: /^OK(?: \((?:skipped=(\d+))?.*\))?$/, total: /^Ran (\d+) tests? in /, says: "pass" },
    // pytest
    { has: "no tests ran", line: /^=* ?no tests ran in /, says: "none" },
    { has: " in ", line: /^=* ?\d+ [a-z]+(?:, \d+ [a-z ]+)* in [\d.]+(?:s| seconds)(?: \(.*\))? ?=*$/, says: "counts" },
    // unittest
    { has: "Ran 0 tests", line: /^Ran 0 tests in /, says: "none" },
    { has: "FAILED (", line: /^FAILED \((?:failures|errors|unexpected)/, says: "fail" },
  ],
  prefixes: [{ has: "INTERNALERROR>", prefix: /^INTERNALERROR> ?/ }],
  tags: [{ starts: "E ", prefix: /^E {2}/, tag: "failure" }],
  dialects: [
    { has: "ould reformat", from: /^[Ww]ould reformat:? \S.*/, to: "would reformat" },
    // `python -m x` and Python 2 lack the same module as `import x` does.
    ...["python", "ImportError: No"].map((has) => ({
      has,
      from: /^(?:\S*python[\d.]*(?:\.exe)?|ImportError): No module named '?([\w.]+)'?$/,
      to: "ModuleNotFoundError: No module named '$1'",
    })),
  ],
  incidentals: [
    { has: " (from -r ", from: / \(from -r \S+ \(line \d+\)\)/ },
    { has: "current channels", from: /(?<=\d)\.?\*/g },
    { has: "Tried to allocate", from: /(?<=out of memory)\. Tried to allocate .*/ },
    { has: " object at 0x", from: /<[\w.]+ object at 0x\w+>/g, to: "<object>" },
    { has: "(from versions", from: / \(from versions: .*/ },
    { has: " [type=", from: / \[type=\w+, input_value=.*/ },
    { has: " codec can't ", from: /(?<=codec can't \w+code) .* in position [\d-]+/ },
  ],
  leads: [{ has: "python", from: /^(?:\S*[/\\])?python[\d.]*(?:\.exe)?: / }],
  trailers: [
    "Ignored the following",
    "dependency resolver does not currently take",
    "Getting requirements to build wheel",
    "Failed to build installable wheels",
    "Encountered error while trying to install",
    "legacy-install-failure",
    "Command errored out with exit status",
    "This error originates from",
    "Backend subprocess exited",
    "The build backend returned an error",
    // pytest
    "ImportError while importing test",
    "ImportError while loading conftest",
    "during collection",
    "stopping after",
    { has: "collected ", line: /^(?:collecting \.+ )?collected \d+ item/ },
    { has: "rootdir: ", line: /^rootdir: / },
    // tox, nox
    { has: ": FAIL ", line: /^\S+: FAIL (?:code \d|✖)/ },
    { has: ": exit ", line: /^\S+: exit \d+ \(/ },
    "evaluation failed :(",
    { has: "nox > ", line: /^nox > (?:Session|Command) .* failed/ },
    // unittest
    "Failed to import test module",
    "FAILED (failures",
    "FAILED (errors",
    // pip
    "subprocess-exited-with-error",
    "did not run successfully",
    "metadata-generation-failed",
    "Encountered error while generating",
    "Failed building wheel",
    "Could not build wheels",
    "ERROR: InvocationError",
  ],
  remedies: () => [
    {
      error: /No module named|ImportError|PackageNotFound|fixture '|command not found|unrecognized arguments/,
      fix: /\b(?:pip3?|pipx|poetry|pipenv|pdm|conda|mamba|micromamba|uv) (?:\S+ )*?(?:install|sync|add)\b/,
    },
    {
      error: /No module named|command not found/,
      fix: /^PYTHONPATH=|^VIRTUAL_ENV=|venv\/bin|\b(?:uv|poetry|pipenv|pdm|hatch) run\b/,
    },
    { error: /Unicode(?:En|De)codeError/, fix: /^(?:LANG|LC_\w+|PYTHONIOENCODING|PYTHONUTF8)=/ },
    { error: /externally.managed/, fix: /\bvenv\b/ },
    { error: /lock.?file|poetry\.lock|uv\.lock/i, fix: /\b(?:uv|poetry|pipenv|pdm) lock\b/ },
  ],
  libraryFolders: ["-packages/", "/lib/python"],
  lacksDependency: ["no module named", "importerror"],
  chainLinks: ["The above exception was the direct cause", "During handling of the above exception"],
};
