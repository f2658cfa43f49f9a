# Written by `borg completions bash`.
function _borg_take {
  local line
  while IFS= read -r line; do COMPREPLY+=("$line"); done
}

function _borg_files {
  compopt -o filenames 2>/dev/null
  _borg_take < <(compgen -f -- "$1")
}

function _borg_command {
  if declare -F _command_offset >/dev/null; then _command_offset "$1"; return; fi
  local at spec current=${COMP_WORDS[COMP_CWORD]} COMP_LINE=$COMP_LINE COMP_POINT=$COMP_POINT
  if ((COMP_CWORD == $1)); then _borg_take < <(compgen -c -- "$current"); return; fi
  spec=$(complete -p -- "${COMP_WORDS[$1]##*/}" 2>/dev/null)
  if [[ $spec == *' -F '* ]]; then
    for ((at = 0; at < $1; at++)); do COMP_LINE=${COMP_LINE#*"${COMP_WORDS[at]}"}; done
    COMP_LINE=${COMP_LINE#"${COMP_LINE%%[! ]*}"}
    COMP_POINT=$((COMP_POINT - $2 + ${#COMP_LINE})) COMP_CWORD=$((COMP_CWORD - $1))
    COMP_WORDS=("${COMP_WORDS[@]:$1}") spec=${spec#* -F }
    "${spec%% *}" "${COMP_WORDS[0]}" "$current" "${COMP_WORDS[COMP_CWORD - 1]}"
  elif [[ $spec ]]; then
    spec=${spec#complete }
    _borg_take < <(eval "compgen ${spec% *} -- \"\$current\"" 2>/dev/null)
  fi
  [[ ${COMPREPLY+set} ]] || _borg_files "$current"
}

function _borg {
  local current=${COMP_WORDS[COMP_CWORD]} flags= operands=() repeats= value= ended= given=0 at word offer IFS=$' \t\n'
  COMPREPLY=()
  case ${COMP_WORDS[1]-} in
    run) flags='--quiet -q -c --help' operands=(':command') repeats=1 ;;
    fix) flags='--yes -y --print --help' operands=() ;;
    recall) flags='--json --help' operands=(':file') ;;
    fingerprint) flags='--exit --json --help' operands=(':file') ;;
    list) flags='--all -a --json --help' operands=(':nothing') repeats=1 ;;
    show) flags='--json --help' operands=(':id') ;;
    brief) flags='--json --help' operands=(':nothing') repeats=1 ;;
    note) flags='--help' operands=(':id' ':nothing') repeats=1 ;;
    edit) flags='--only --drop --step --help' operands=(':id' ':nothing' ':nothing' ':nothing') ;;
    outcome) flags='--help' operands=(':id' 'applied failed ignored') ;;
    forget) flags='--all --help' operands=(':id') repeats=1 ;;
    share) flags='--all --dry-run -n --check --help' operands=(':id') repeats=1 ;;
    unshare) flags='--help' operands=(':id') repeats=1 ;;
    export) flags='--all --help' operands=() ;;
    import) flags='--help' operands=(':file') ;;
    init) flags='--lists --help' operands=('bash zsh fish') ;;
    watch) flags='--help' operands=(':nothing') repeats=1 ;;
    unwatch) flags='--help' operands=(':nothing') repeats=1 ;;
    completions) flags='--ids --help' operands=('bash zsh fish') ;;
    setup) flags='--yes -y --project --remove --help' operands=('claude codex gemini cursor opencode copilot') ;;
    learn) flags='--json --help' operands=(':file') repeats=1 ;;
    guide) flags='--write --check --json --help' operands=(':file') ;;
    readout) flags='--session --json --help' operands=() ;;
    mcp) flags='--help' operands=() ;;
    hook) flags='--help' operands=('claude codex gemini cursor opencode copilot' ':nothing') ;;
    diagnose) flags='--min --json --markdown --help' operands=(':file') ;;
    stats) flags='--json --help' operands=() ;;
    simulate) flags='--corpus --seed --turns --help' operands=() ;;
    replay) flags='--json --help' operands=(':file') ;;
    doctor) flags='--json --help' operands=() ;;
    help) flags='' operands=('run fix recall fingerprint list show brief note edit outcome forget share unshare export import init watch unwatch completions setup learn guide readout mcp hook diagnose stats simulate replay doctor') ;;
  esac
  for ((at = 2; at < COMP_CWORD; at++)); do
    word=${COMP_WORDS[at]}
    if [[ $value ]]; then [[ $word == = ]] || value=; continue; fi
    case ${ended:-${COMP_WORDS[1]}},$word in
      run,-c) value=':nothing' ;;
      fingerprint,--exit) value=':nothing' ;;
      edit,--only) value=':nothing' ;;
      edit,--drop) value=':nothing' ;;
      edit,--step) value=':nothing' ;;
      readout,--session) value=':nothing' ;;
      diagnose,--min) value=':nothing' ;;
      simulate,--corpus) value='science-long refactor exploration messy' ;;
      simulate,--seed) value=':nothing' ;;
      simulate,--turns) value=':nothing' ;;
      ended,*) given=$((given + 1)) ;;
      *,--) ended=ended ;;
      *,-?*) ;;
      *) given=$((given + 1)) ;;
    esac
    [[ ${operands[0]-} == :command && $given == 1 ]] && break
  done
  [[ $repeats ]] && ((given >= ${#operands[@]})) && given=$((${#operands[@]} - 1))
  offer=${operands[given]-:nothing}
  if ((COMP_CWORD == 1)); then offer='run fix recall fingerprint list show brief note edit outcome forget share unshare export import init watch unwatch completions setup learn guide readout mcp hook diagnose stats simulate replay doctor help --help --version'
  elif [[ $value ]]; then offer=$value current=${current#=}
  elif [[ $current == -* && ! $ended ]] && ((at == COMP_CWORD)); then offer=$flags
  fi
  case $offer in
    :nothing) return ;;
    :command) _borg_command "$at" "${#COMP_LINE}"; return ;;
    :file) _borg_files "$current"; return ;;
    :id) offer=$(command borg completions --ids bash 2>/dev/null) ;;
  esac
  for word in $offer; do [[ $word == "$current"* ]] && COMPREPLY+=("$word"); done
  return 0
}

complete -F _borg borg
