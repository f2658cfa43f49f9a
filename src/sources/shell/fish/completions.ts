import { functionName, type Grammar, type Offer, type Option, OWN_OPTIONS } from "../grammar.ts";
import { literal } from "./literal.ts";

function candidates(offer: Offer, program: string): string {
  if (typeof offer === "object") return ` -a ${literal(offer.join(" "))}`;
  return {
    id: ` -k -a ${literal(`(command ${program} completions --ids fish 2>/dev/null)`)}`,
    file: " -F",
    command: ` -a ${literal(`(${functionName(program)}_command)`)}`,
    nothing: "",
  }[offer];
}

function optionRule({ spellings, help, value }: Option, program: string): string {
  const names = spellings.map((spelling) => spelling.replace(/^--?/, (dashes) => (dashes === "-" ? "-s " : "-l ")));
  const takes = value ? ` ${value === "file" ? "-r" : "-x"}${candidates(value, program)}` : "";
  return ` ${names.join(" ")}${takes} -d ${literal(help)}`;
}

function commandRules({ name, summary, options, operands, repeats }: Grammar, program: string): string[] {
  const own = functionName(program);
  const valued = options.flatMap(({ spellings, value }) => (value ? spellings : []));
  const at = (test: string): string => `-n ${literal([`${own}_at`, name, test, ...valued].join(" "))}`;
  // After the wrapped command's name, flags are its own.
  const ownFlags = at(operands[0] === "command" ? "-eq 0" : "-ge 0");
  return [
    `-n ${own}_first -a ${name} -d ${literal(summary)}`,
    ...options.map((option) => ownFlags + optionRule(option, program)),
    ...operands.flatMap((offer, nth) => {
      const test = `${repeats && nth === operands.length - 1 ? "-ge" : "-eq"} ${nth}`;
      return offer === "nothing" ? [] : [at(test) + candidates(offer, program)];
    }),
  ];
}

export function completions(program: string, commands: Grammar[]): string {
  const own = functionName(program);
  const rules = [
    "-e",
    "-f",
    ...OWN_OPTIONS.map((option) => `-n ${own}_first${optionRule(option, program)}`),
    ...commands.flatMap((command) => commandRules(command, program)),
  ];
  return `# Written by \`${program} completions fish\`.
function ${own}_first
    test (count (commandline -opc)) -eq 1
end

# Takes a command, a comparison for the number of operands so far, and the flags that take a value.
function ${own}_at
    set -l words (commandline -opc)
    test "$words[2]" = $argv[1]; or return
    set -l given 0
    set -l previous ''
    for word in $words[3..-1]
        string match -qr -- '^-.' $word; or contains -- $previous $argv[4..-1]; or set given (math $given + 1)
        set previous $word
    end
    test $given $argv[2] $argv[3]
end

function ${own}_command
    set -l words (commandline -opc)
    set -e words[1..2]
    while string match -q -- '-*' "$words[1]"
        set -e words[1]
    end
    set -l line (string escape -- $words) (commandline -ct)
    complete --do-complete="$line"
end

${rules.map((rule) => `complete -c ${program} ${rule}`).join("\n")}`;
}

export function completionLoader(program: string): string {
  return `function __borg_complete
    complete -c ${program} -e
    "$__borg_binary" completions fish | source
    complete --do-complete=(commandline -cp | string collect)
end
complete -c ${program} -e
complete -c ${program} -f -k -a '(__borg_complete)'`;
}
