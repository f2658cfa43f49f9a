import { type Format, nextLine, type Output } from "../format.ts";

const dotnet: Format = {
  name: "dotnet",
  causes: [
    { has: "Error Message:", line: /^Error Message:$/, next: /./, within: 1, say: nextLine },
    {
      has: "You intended to execute",
      line: /a \.NET program, but (\S+) does not exist/,
      say: (line) => `${line[1]} does not exist`,
      weight: 76,
    },
    { has: "No test matches", line: /^No test matches the given testcase filter/, weight: 70 },
  ],
  failedTests: [{ has: "s]", line: /^Failed (\S.*) \[[<\d ms]+\]$/ }],
};

export const output: Output = {
  formats: [dotnet],
  summaries: [
    { has: "Passed!", line: /^Passed! +- Failed: +0, Passed: +[1-9]/, says: "pass" },
    { has: "Failed!", line: /^Failed! +- Failed:/, says: "fail" },
    { has: "Build FAILED", line: /^Build FAILED\.$/, says: "fail" },
    { has: "No test matches", line: /^No test matches the given/, says: "none" },
  ],
  // MSBuild's form is `ORIGIN : error CODE: MESSAGE [PROJECT]`, where the origin is a place, a project or a tool.
  leads: [
    { has: "): error ", from: /^.*\(\d+,\d+\): error / },
    { has: " : error ", from: /^.*? : error (?::|(?=[A-Z]+\d+:))/ },
  ],
  incidentals: ["proj]", "proj::", ".sln"].map((has) => ({ has, from: / \[[^\]]*(?:proj|\.sln\w?)(?:::[^\]]*)?\]$/ })),
  trailers: ["error MSB3073: ", "Failed!  - ", "Failed to restore ", "Fix the build errors and run again"],
  assertions: [{ has: "Assert.", line: /Assert\.\w+(?:\(\) Failure| failed)/ }],
  remedies: () => [
    { error: /NETSDK100[45]|project\.assets\.json/, fix: /\bdotnet restore\b/ },
    { error: /dotnet-\S+ does not exist|dotnet tool restore/, fix: /\bdotnet tool (?:restore|install)\b/ },
  ],
};
