import { literal } from "../bash/literal.ts";
import { functionName, type Grammar, type Offer, type Option, OWN_OPTIONS } from "../grammar.ts";

function action(offer: Offer, own: string): string {
  if (typeof offer === "object") return `choice:(${offer.join(" ")})`;
  return { id: `ID:${own}_ids`, file: "file:_files", command: `command:${own}_command`, nothing: "value:()" }[offer];
}

function optionSpecs({ spellings, help, value }: Option, own: string): string[] {
  const about = `[${help.replace(/[[\]\\:]/g, "\\$&")}]${value ? `:${action(value, own)}` : ""}`;
  return spellings.map(
    (spelling) => `(${spellings.join(" ")})${spelling}${value && spelling.startsWith("--") ? "=" : ""}${about}`,
  );
}

function commandCase({ name, options, operands, repeats }: Grammar, own: string): string {
  const wraps = operands[0] === "command";
  const positions = operands.map((offer, at) => {
    const again = repeats && at === operands.length - 1;
    return `${wraps ? "*:" : again ? "*" : ""}:${action(offer, own)}`;
  });
  const specs = [...options.flatMap((option) => optionSpecs(option, own)), ...positions];
  const words = [`_arguments -S${wraps ? " -A '-*'" : ""}`, ...specs.map((spec) => literal(spec))];
  return `    ${name})\n      ${words.join(" \\\n        ")} ;;`;
}

export function completions(program: string, commands: Grammar[]): string {
  const own = functionName(program);
  const described = [
    ...commands.map(({ name, summary }) => `${name}:${summary}`),
    ...OWN_OPTIONS.map(({ spellings, help }) => `${spellings[0]}:${help}`),
  ];
  return `#compdef ${program}
# Written by \`${program} completions zsh\`.
function ${own}_ids {
  local -a ids
  ids=(\${(f)"$(command ${program} completions --ids zsh 2>/dev/null)"})
  _describe -V -t ids ID ids
}

function ${own}_command {
  if [[ $words[1] == -- ]] && (( CURRENT > 1 )); then shift words; (( CURRENT-- )); fi
  _normal
}

function ${own}_complete {
  if (( CURRENT == 2 )); then
    local -a choices
    choices=(
${described.map((item) => `      ${literal(item)}`).join("\n")}
    )
    _describe -t commands command choices
    return
  fi
  shift words
  (( CURRENT-- ))
  local curcontext=\${curcontext%:*:*}:${program}-$words[1]:
  case $words[1] in
${commands.map((command) => commandCase(command, own)).join("\n")}
  esac
}

# An rc file may run compinit after this.
function ${own}_register {
  builtin emulate -L zsh
  (( $+functions[compdef] )) || return 0
  compdef ${own}_complete ${program}
  precmd_functions=(\${precmd_functions:#${own}_register})
}

if [[ \${zsh_eval_context[-1]-} == loadautofunc ]]; then
  ${own}_register
  ${own}_complete "$@"
else
  precmd_functions+=(${own}_register)
  ${own}_register
fi`;
}

/** An rc file may run compinit after this. */
export function completionLoader(program: string): string {
  return `function __borg_complete {
  eval "$("$__borg_binary" completions zsh)"; [[ $_comps[${program}] == __borg_complete ]] || $_comps[${program}] "$@"
}
function __borg_register {
  {
    builtin emulate -L zsh
    (( $+functions[compdef] )) || return 0
    compdef __borg_complete ${program}
    precmd_functions=(\${precmd_functions:#__borg_register})
  } 2>/dev/null
}
precmd_functions+=(__borg_register)
__borg_register`;
}
