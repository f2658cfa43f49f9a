import type { Format, Output } from "../format.ts";

const rscript: Format = {
  name: "R",
  continuations: [{ has: "cannot open the connection", line: /connection$/, next: /^cannot open \w+ / }],
};

export const output: Output = {
  formats: [rscript],
};
