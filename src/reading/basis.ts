import type { Rule } from "../packs/format.ts";

/** Why a line was taken for a cause, and what follows from that. */
export interface Basis {
  name: string;
  class?: Rule["class"] | undefined;
  /** It names an exception. */
  thrown?: boolean;
  /** It opens with a label or a cross, as the title of a longer message does. */
  titled?: boolean;
  /** A compiler's message, with a place and a severity. */
  diagnostic?: boolean;
  lint?: boolean;
  /** Only a log level or a tag says that it is an error. */
  levelOnly?: boolean;
  /** Its runner tags it as part of a failed test's message. */
  tagged?: boolean;
  /** It is the first line of a failed test's report. */
  opensReport?: boolean;
  /** Its stack frames stand above it. */
  traceback?: boolean;
}

export const BASIS = {
  exception: { name: "exception", thrown: true },
  label: { name: "label", titled: true },
  cross: { name: "cross", titled: true },
  diagnostic: { name: "diagnostic", diagnostic: true },
  refusal: { name: "refusal", class: "bad_arguments" },
  lint: { name: "lint", lint: true },
  level: { name: "level", levelOnly: true },
  tagged: { name: "tagged failure", tagged: true },
  testMessage: { name: "test message", opensReport: true },
} satisfies Record<string, Basis>;
