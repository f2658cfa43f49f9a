import type { Format, Output } from "../format.ts";

const elixir: Format = {
  name: "elixir",
  causes: [
    { has: "** (", line: /^\*\* \([\w.]+\) /, weight: 86 },
    { has: "(=) failed", line: /^match \(=\) failed/, is: "assertion" },
  ],
};

export const output: Output = {
  formats: [elixir],
  incidentals: [{ has: "Error) ", from: /^\(([\w.]+Error)\) /, to: "$1: " }],
  trailers: ["== Compilation error in", "cannot compile module"],
  remedies: () => [
    { error: /[Uu]nchecked dependenc|dependency is not|errors on dependencies|lock mismatch/, fix: /\bmix deps\./ },
  ],
  assertions: [{ has: "{assert", line: /\{assert(?:Equal|Match)/ }],
};
