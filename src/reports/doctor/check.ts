/** One thing that `doctor` looked at. A `note` is no fault, only something that could be set up. */
export type Check = { subject: string; text: string } & (
  | { state: "ok" }
  | { state: "note" | "problem"; remedy: string }
);
