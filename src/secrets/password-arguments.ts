import { COMMANDS } from "../packs/commands.ts";

/** A shell word after its opening quote, if it has one, and unless it is a variable. */
const WORD = /(?<=')[^'\n]+|(?<=")[^"$\n][^"\n]*|[^\s"'$][^\s"']*/;

let rules: { program: string; lead: string; pattern?: RegExp }[] | undefined;

function wordAfter(lead: Pick<RegExp, "source">): RegExp {
  return new RegExp(`(${lead.source}["']?)(?:${WORD.source})`, "g");
}

/** Patterns for the passwords that the programs named in a text take as arguments. */
export function passwordArguments(text: string): RegExp[] {
  if (!text.includes(" -") && !text.includes("@")) return [];
  rules ??= COMMANDS.flatMap(({ passwords = {} }) =>
    Object.entries(passwords).flatMap(([programs, lead]) => programs.split(" ").map((program) => ({ program, lead }))),
  );
  return rules
    .filter(({ program }) => text.includes(program))
    .map(
      (rule) =>
        (rule.pattern ??= wordAfter({ source: `\\b${rule.program}\\w{0,20}\\b[^\\n]{0,200}? (?:${rule.lead})` })),
    );
}
