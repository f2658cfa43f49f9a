import type { Output } from "../format.ts";

export const output: Output = {
  leads: [{ has: "): error ", from: /^.*\(\d+,\d+\): error / }],
  incidentals: [{ has: "proj]", from: / \[[^\]]*proj(?:::[^\]]*)?\]$/ }],
  assertions: [{ has: "Assert.", line: /Assert\.\w+(?:\(\) Failure| failed)/ }],
};
