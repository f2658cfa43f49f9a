import { functionName, type Grammar, type Offer, OWN_OPTIONS } from "../grammar.ts";
import { literal } from "./literal.ts";

function word(offer: Offer): string {
  return literal(typeof offer === "string" ? `:${offer}` : offer.join(" "));
}

function commandCase({ name, options, operands, repeats }: Grammar): string {
  const flags = word(options.flatMap(({ spellings }) => spellings));
  return `    ${name}) flags=${flags} operands=(${operands.map(word).join(" ")})${repeats ? " repeats=1" : ""} ;;`;
}

function valueCases({ name, options }: Grammar): string[] {
  return options.flatMap(({ spellings, value }) =>
    value ? [`      ${spellings.map((spelling) => `${name},${spelling}`).join(" | ")}) value=${word(value)} ;;`] : [],
  );
}

/** Hands the words from `at` on to the wrapped command's own completion. bash-completion does it best. */
function delegation(own: string): string {
  return `function ${own}_command {
  if declare -F _command_offset >/dev/null; then _command_offset "$1"; return; fi
  local at spec current=\${COMP_WORDS[COMP_CWORD]} COMP_LINE=$COMP_LINE COMP_POINT=$COMP_POINT
  if ((COMP_CWORD == $1)); then ${own}_take < <(compgen -c -- "$current"); return; fi
  spec=$(complete -p -- "\${COMP_WORDS[$1]##*/}" 2>/dev/null)
  if [[ $spec == *' -F '* ]]; then
    for ((at = 0; at < $1; at++)); do COMP_LINE=\${COMP_LINE#*"\${COMP_WORDS[at]}"}; done
    COMP_LINE=\${COMP_LINE#"\${COMP_LINE%%[! ]*}"}
    COMP_POINT=$((COMP_POINT - $2 + \${#COMP_LINE})) COMP_CWORD=$((COMP_CWORD - $1))
    COMP_WORDS=("\${COMP_WORDS[@]:$1}") spec=\${spec#* -F }
    "\${spec%% *}" "\${COMP_WORDS[0]}" "$current" "\${COMP_WORDS[COMP_CWORD - 1]}"
  elif [[ $spec ]]; then
    spec=\${spec#complete }
    ${own}_take < <(eval "compgen \${spec% *} -- \\"\\$current\\"" 2>/dev/null)
  fi
  [[ \${COMPREPLY+set} ]] || ${own}_files "$current"
}`;
}

export function completions(program: string, commands: Grammar[]): string {
  const own = functionName(program);
  const first = [...commands.map(({ name }) => name), ...OWN_OPTIONS.flatMap(({ spellings }) => spellings)];
  return `# Written by \`${program} completions bash\`.
function ${own}_take {
  local line
  while IFS= read -r line; do COMPREPLY+=("$line"); done
}

function ${own}_files {
  compopt -o filenames 2>/dev/null
  ${own}_take < <(compgen -f -- "$1")
}

${delegation(own)}

function ${own} {
  local current=\${COMP_WORDS[COMP_CWORD]} flags= operands=() repeats= value= ended= given=0 at word offer IFS=$' \\t\\n'
  COMPREPLY=()
  case \${COMP_WORDS[1]-} in
${commands.map(commandCase).join("\n")}
  esac
  for ((at = 2; at < COMP_CWORD; at++)); do
    word=\${COMP_WORDS[at]}
    if [[ $value ]]; then [[ $word == = ]] || value=; continue; fi
    case \${ended:-\${COMP_WORDS[1]}},$word in
${commands.flatMap(valueCases).join("\n")}
      ended,*) given=$((given + 1)) ;;
      *,--) ended=ended ;;
      *,-?*) ;;
      *) given=$((given + 1)) ;;
    esac
    [[ \${operands[0]-} == :command && $given == 1 ]] && break
  done
  [[ $repeats ]] && ((given >= \${#operands[@]})) && given=$((\${#operands[@]} - 1))
  offer=\${operands[given]-:nothing}
  if ((COMP_CWORD == 1)); then offer=${word(first)}
  elif [[ $value ]]; then offer=$value current=\${current#=}
  elif [[ $current == -* && ! $ended ]] && ((at == COMP_CWORD)); then offer=$flags
  fi
  case $offer in
    :nothing) return ;;
    :command) ${own}_command "$at" "\${#COMP_LINE}"; return ;;
    :file) ${own}_files "$current"; return ;;
    :id) offer=$(command ${program} completions --ids bash 2>/dev/null) ;;
  esac
  for word in $offer; do [[ $word == "$current"* ]] && COMPREPLY+=("$word"); done
  return 0
}

complete -F ${own} ${program}`;
}

/** Status 124 makes bash start over with the completions. */
export function completionLoader(program: string): string {
  return `function __borg_complete {
  eval "$("$__borg_binary" completions bash)"; [[ $(complete -p ${program}) == *__borg_complete* ]] || return 124
}
complete -F __borg_complete ${program}`;
}
