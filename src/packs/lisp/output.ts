import { type Format, nextLine, type Output } from "../format.ts";

const sbcl: Format = {
  name: "sbcl",
  causes: [{ has: " in thread #<", line: /^Unhandled \S+ in thread #</, next: /^(?!\{\w+\}>:)./, say: nextLine }],
};

export const output: Output = {
  formats: [sbcl],
  trailers: ["unhandled condition in"],
};
