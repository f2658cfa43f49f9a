import type { Dice } from "./dice.ts";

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
  passed(dice: Dice): string;
  failed(mishap: Mishap, dice: Dice): string;
}

const seconds = (dice: Dice): string => (dice.between(8, 900) / 100).toFixed(2);
const line = (dice: Dice): number => dice.between(5, 240);

function pytestStart(dice: Dice): string {
  return `============================= test session starts ==============================
platform linux -- Python 3.12.4, pytest-8.3.2, pluggy-1.5.0
rootdir: ${ROOT}
collected ${dice.between(40, 60)} items
`;
}

/** Thousands of lines, some of which only sound like errors. */
function analysisLog(dice: Dice): string {
  return Array.from({ length: dice.between(300, 3000) }, (_, batch) =>
    dice.chance(0.01)
      ? `WARNING batch ${batch}: ${dice.between(1, 9)} rows failed validation, skipped\n`
      : `INFO batch ${batch} loss=0.${dice.between(1000, 9999)} error_rate=0.0${dice.between(10, 99)}\n`,
  ).join("");
}

export const pytest: Tool = {
  command: "pytest",
  verbosity: ["-q", "-v"],
  sources: "lab/*.py",
  exit: 1,
  syntaxError: "SyntaxError: invalid syntax",
  assertion: (got) => `assert ${got} == 12`,
  passed: (dice) =>
    `${pytestStart(dice)}\n================ ${dice.between(40, 60)} passed in ${seconds(dice)}s ================\n`,
  failed: ({ message, file, topic }, dice) => `${pytestStart(dice)}
=================================== FAILURES ===================================
______________________________ test_${topic} ______________________________
tests/test_${topic}.py:${line(dice)}: in test_${topic}
    result = load_${topic}(sample)
${file}:${line(dice)}: in load_${topic}
    return convert(rows)
E   ${message}
=========================== short test summary info ============================
FAILED tests/test_${topic}.py::test_${topic} - ${message.slice(0, 30)}...
================ 1 failed, ${dice.between(39, 59)} passed in ${seconds(dice)}s ================
`,
};

export const analysis: Tool = {
  command: "python3 analyze.py",
  verbosity: [],
  sources: "lab/*.py",
  exit: 1,
  syntaxError: "SyntaxError: invalid syntax",
  passed: (dice) => `${analysisLog(dice)}INFO finished in ${seconds(dice)}s\n`,
  failed: ({ message, file, topic }, dice) => `${analysisLog(dice)}Traceback (most recent call last):
  File "${ROOT}/analyze.py", line ${line(dice)}, in <module>
    main()
  File "${ROOT}/${file}", line ${line(dice)}, in fit_${topic}
    return convert(rows)
${message}
${dice.chance(0.3) ? analysisLog(dice) : ""}`,
};

export const jest: Tool = {
  command: "npm test",
  verbosity: ["--silent"],
  sources: "web/*.ts",
  exit: 1,
  syntaxError: "SyntaxError: Unexpected token '}'",
  assertion: (got) => `expect(received).toBe(expected) // Object.is equality\n\n    Expected: 12\n    Received: ${got}`,
  passed: (dice) => `\n> web@1.4.0 test\n> jest\n\nTests:       31 passed, 31 total\nTime:        ${seconds(dice)} s\n`,
  failed: ({ message, file, topic }, dice) => `\n> web@1.4.0 test\n> jest\n
FAIL web/${topic}.test.ts
  ● ${topic} › renders

    ${message}

      at render (${file}:${line(dice)}:${dice.between(3, 40)})
      at Object.<anonymous> (web/${topic}.test.ts:${line(dice)}:5)

Test Suites: 1 failed, 7 passed, 8 total
Tests:       1 failed, 30 passed, 31 total
Time:        ${seconds(dice)} s
`,
};

export const tsc: Tool = {
  command: "npx tsc --noEmit",
  verbosity: [],
  sources: "web/*.ts",
  exit: 2,
  syntaxError: "TS1005: ';' expected.",
  passed: () => "",
  failed: ({ message, file }, dice) => `${file}(${line(dice)},${dice.between(3, 40)}): error ${message}\n`,
};

export const cargo: Tool = {
  command: "cargo build",
  verbosity: ["-v"],
  sources: "src/*.rs",
  exit: 101,
  syntaxError: "error: this file contains an unclosed delimiter",
  passed: (dice) => `   Compiling engine v0.3.1 (${ROOT})\n    Finished \`dev\` profile in ${seconds(dice)}s\n`,
  failed: ({ message, file, topic }, dice) => `   Compiling engine v0.3.1 (${ROOT})
${dice.chance(0.4) ? `warning: unused variable: \`${topic}\`\n  --> src/main.rs:${line(dice)}:9\n\n` : ""}${message}
  --> ${file}:${line(dice)}:${dice.between(3, 40)}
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
  passed: (dice) => `ok  \texample.com/project/api\t${seconds(dice)}s\n`,
  failed: ({ message, file, topic }, dice) =>
    /^(?:undefined|syntax error):/.test(message)
      ? `# example.com/project/api\n${file}:${line(dice)}:9: ${message}\nFAIL\texample.com/project/api [build failed]\nFAIL\n`
      : `--- FAIL: Test_${topic} (${seconds(dice)}s)\n    ${topic}_test.go:${line(dice)}: ${message}\nFAIL\nFAIL\texample.com/project/api\t${seconds(dice)}s\nFAIL\n`,
};

/** The tools that check the project's code. */
export const CHECKS = [pytest, jest, cargo, tsc, go];
