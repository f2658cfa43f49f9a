import type { Format, Output } from "../format.ts";

const perl: Format = {
  name: "perl",
  causes: [
    { has: "Failed test", line: /^Failed test(?: '| at |$)/, is: "assertion", weight: 80 },
    { has: " line ", line: /^(?!at |Use of uninit|\S+ called at).+ at \S+ line \d+(?:\.$|, )/, weight: 72 },
  ],
};

export const output: Output = {
  formats: [perl],
  summaries: [
    // prove
    { has: "Result: PASS", line: /^Result: PASS$/, says: "pass" },
    { has: "Result: FAIL", line: /^Result: FAIL$/, says: "fail" },
  ],
  incidentals: [{ has: "(@INC", from: / \(@INC .*/ }],
  trailers: [
    "BEGIN failed--",
    "Compilation failed in require",
    "aborted due to compilation errors",
    "had compilation errors",
    "Looks like you",
    "Dubious, test returned",
  ],
  lacksDependency: ["in @inc"],
};
