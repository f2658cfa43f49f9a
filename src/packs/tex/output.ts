import type { Format, Output } from "../format.ts";

const tex: Format = {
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

export const output: Output = {
  formats: [tex],
  trailers: ["Emergency stop", "no output PDF file produced"],
};
