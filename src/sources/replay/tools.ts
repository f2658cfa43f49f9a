import type { Random } from "./random.ts";

export const ROOT = "/home/dev/project";

/** Where and how a program went wrong. */
export interface Mishap {
  message: string;
  file: string;
  /** A word for the test or function that was running. */
  topic: string;
}

/** A tool of the simulated project, and what it prints. */
export interface Tool {
  command: string;
  /** Flags that only change how much it says. */
  verbosity: string[];
  /** Its source files, with `*` for a name. */
  sources: string;
  exit: number;
  syntaxError: string;
  assertion?(got: number): string;
  passed(random: Random): string;
  failed(mishap: Mishap, random: Random): string;
}

const seconds = (random: Random): string => (random.between(8, 900) / 100).toFixed(2);
const line = (random: Random): number => random.between(5, 240);

function pytestStart(random: Random): string {
  return `============================= test session starts ==============================
platform linux -- Python 3.12.4, pytest-8.3.2, pluggy-1.5.0
rootdir: ${ROOT}
collected ${random.between(40, 60)} items
`;
}

/** Thousands of lines, some of which only sound like errors. */
function analysisLog(random: Random): string {
  return Array.from({ length: random.between(300, 3000) }, (_, batch) =>
    random.chance(0.01)
      ? `WARNING batch ${batch}: ${random.between(1, 9)} rows failed validation, skipped\n`
      : `INFO batch ${batch} loss=0.${random.between(1000, 9999)} error_rate=0.0${random.between(10, 99)}\n`,
  ).join("");
}

export const pytest: Tool = {
  command: "pytest",
  verbosity: ["-q", "-v"],
  sources: "lab/*.py",
  exit: 1,
  syntaxError: "SyntaxError: invalid syntax",
  assertion: (got) => `assert ${got} == 12`,
  passed: (random) =>
    `${pytestStart(random)}\n================ ${random.between(40, 60)} passed in ${seconds(random)}s ================\n`,
  failed: ({ message, file, topic }, random) => `${pytestStart(random)}
=================================== FAILURES ===================================
______________________________ test_${topic} ______________________________
tests/test_${topic}.py:${line(random)}: in test_${topic}
    result = load_${topic}(sample)
${file}:${line(random)}: in load_${topic}
    return convert(rows)
E   ${message}
=========================== short test summary info ============================
FAILED tests/test_${topic}.py::test_${topic} - ${message.slice(0, 30)}...
================ 1 failed, ${random.between(39, 59)} passed in ${seconds(random)}s ================
`,
};

export const analysis: Tool = {
  command: "python3 analyze.py",
  verbosity: [],
  sources: "lab/*.py",
  exit: 1,
  syntaxError: "SyntaxError: invalid syntax",
  passed: (random) => `${analysisLog(random)}INFO finished in ${seconds(random)}s\n`,
  failed: ({ message, file, topic }, random) => `${analysisLog(random)}Traceback (most recent call last):
  File "${ROOT}/analyze.py", line ${line(random)}, in <module>
    main()
  File "${ROOT}/${file}", line ${line(random)}, in fit_${topic}
    return convert(rows)
${message}
${random.chance(0.3) ? analysisLog(random) : ""}`,
};

export const jest: Tool = {
  command: "npm test",
  verbosity: ["--silent"],
  sources: "web/*.ts",
  exit: 1,
  syntaxError: "SyntaxError: Unexpected token '}'",
  assertion: (got) => `expect(received).toBe(expected) // Object.is equality\n\n    Expected: 12\n    Received: ${got}`,
  passed: (random) =>
    `\n> web@1.4.0 test\n> jest\n\nTests:       31 passed, 31 total\nTime:        ${seconds(random)} s\n`,
  failed: ({ message, file, topic }, random) => `\n> web@1.4.0 test\n> jest\n
FAIL web/${topic}.test.ts
  ● ${topic} › renders

    ${message}

      at render (${file}:${line(random)}:${random.between(3, 40)})
      at Object.<anonymous> (web/${topic}.test.ts:${line(random)}:5)

Test Suites: 1 failed, 7 passed, 8 total
Tests:       1 failed, 30 passed, 31 total
Time:        ${seconds(random)} s
`,
};

export const tsc: Tool = {
  command: "npx tsc --noEmit",
  verbosity: [],
  sources: "web/*.ts",
  exit: 2,
  syntaxError: "TS1005: ';' expected.",
  passed: () => "",
  failed: ({ message, file }, random) => `${file}(${line(random)},${random.between(3, 40)}): error ${message}\n`,
};

export const cargo: Tool = {
  command: "cargo build",
  verbosity: ["-v"],
  sources: "src/*.rs",
  exit: 101,
  syntaxError: "error: this file contains an unclosed delimiter",
  passed: (random) => `   Compiling engine v0.3.1 (${ROOT})\n    Finished \`dev\` profile in ${seconds(random)}s\n`,
  failed: ({ message, file, topic }, random) => `   Compiling engine v0.3.1 (${ROOT})
${random.chance(0.4) ? `warning: unused variable: \`${topic}\`\n  --> src/main.rs:${line(random)}:9\n\n` : ""}${message}
  --> ${file}:${line(random)}:${random.between(3, 40)}
   |
   |     let total = sum(&rows);
   |                 ^^^^^^^^^^

error: could not compile \`engine\` (bin "engine") due to 1 previous error
`,
};

export const go: Tool = {
  command: "go test ./...",
  verbosity: ["-v"],
  sources: "api/*.go",
  exit: 1,
  syntaxError: "syntax error: unexpected newline in argument list",
  assertion: (got) => `got ${got}, want 12`,
  passed: (random) => `ok  \texample.com/project/api\t${seconds(random)}s\n`,
  failed: ({ message, file, topic }, random) =>
    /^(?:undefined|syntax error):/.test(message)
      ? `# example.com/project/api\n${file}:${line(random)}:9: ${message}\nFAIL\texample.com/project/api [build failed]\nFAIL\n`
      : `--- FAIL: Test_${topic} (${seconds(random)}s)\n    ${topic}_test.go:${line(random)}: ${message}\nFAIL\nFAIL\texample.com/project/api\t${seconds(random)}s\nFAIL\n`,
};

/** The tools that check the project's code. */
export const CHECKS = [pytest, jest, cargo, tsc, go];
