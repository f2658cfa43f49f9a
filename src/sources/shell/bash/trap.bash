# The DEBUG trap also fires for what PROMPT_COMMAND runs. It words redirections in its own way.
function __borg_is_of_prompt {
  local own=${1%%[<>]*} IFS=' '
  own=${own% [0-9&]}
  [[ " ${PROMPT_COMMAND[*]-} " == *[[:space:]\;\&\|\{]"${own% }"[[:space:]\;\&\|\<\>]* ]]
}

# Whether a line has been read since the prompt. A subshell that draws the prompt gets the trap too.
function __borg_has_line {
  local count='\#'
  [[ ! $__borg_traced || $__borg_level || ${count@P} != "$__borg_count" ]]
}

# A subshell, or a loop that has grown long, goes on without the trap. The next prompt sets it again.
function __borg_leave {
  [[ $__borg_active ]] && __borg_unwrap
  [[ $__borg_traced ]] && __borg_theirs=
  [[ ${BLE_VERSION-} ]] || builtin trap -- "$__borg_theirs" DEBUG
}

# The trap. Its status, which `extdebug` obeys, is that of the trap that was there before.
function __borg_before {
  local status=$? caller=${FUNCNAME[1]-main}
  # ble.sh calls the trap from functions of its own, and ends each line with a command of its own.
  [[ ${BLE_TRAP_LINENO+set} ]] && caller=${BLE_TRAP_FUNCNAME-main}
  if [[ $caller == main && ! ${COMP_LINE+set}${READLINE_LINE+set} ]]; then
    builtin unset __borg_fired
    [[ $__borg_traced ]] && builtin set +T
    if ((BASH_SUBSHELL == 0)); then __borg_traced=; elif ! __borg_has_line; then return "$status"; fi
    if ((BASH_SUBSHELL > ${__borg_level:-BASH_SUBSHELL} || ++__borg_bare > 1000)); then
      __borg_leave
    elif [[ $BASH_COMMAND == _ble_* ]] || __borg_is_of_prompt "${BASH_COMMAND:0:300}"; then
      [[ $__borg_active ]] && __borg_unwrap
      __borg_ended=${__borg_ended:-$__borg_seen}
    else
      __borg_ended=
      [[ $__borg_deferred ]] && __borg_load
      __borg_command "$BASH_COMMAND" "$__borg_seen"
    fi
  fi
  # In `set -a; . ./.env; set +a`, whatever was assigned here has been exported.
  [[ $- == *a* ]] && builtin export -n "${!__borg_@}"
  return "$status"
}

# Sets the trap, around the one that `trap -p` has listed. That one fires first, and only where it did before.
function __borg_set_trap {
  local listed
  # ble.sh runs each line itself, with the trap that its own `trap` function was given.
  [[ ${BLE_VERSION-} ]] && builtin set -- "$(\trap -p DEBUG)"
  builtin eval "listed=($1)"
  [[ ${listed[2]-} == *__borg_before* ]] && return
  __borg_theirs=${listed[2]-}
  [[ $__borg_theirs == - ]] && __borg_theirs=
  # A completion function is not to pass the trap on, and gets back the options that it found. Only out here can a
  # RETURN trap be seen: listing it fails.
  local own='{ __borg_before "$_" && : "$_"; } 2>/dev/null' code='
    case ${__borg_traced:+$BASH_SUBSHELL${FUNCNAME+f}}/$((__borg_seen = $?))/$BASH_COMMAND in
    0f*) [[ $- != *T* ]] || { builtin local -; builtin set +T; } ;;
    */:\ __borg_prompt) ;;
    [0/]*__borg_prompt*)
      [[ ! $__borg_traced ]] || builtin set +T
      builtin trap -p RETURN >&- 2>&- && __borg_fired= || __borg_fired=RETURN ;;'
  if [[ $__borg_theirs ]]; then
    code+="[1-9]*) : \"\$_\"; $own ;; *) case \${FUNCNAME-} in __borg_*) ;; *) $__borg_theirs"$'\n'"$own ;; esac ;; esac"
  else
    code="{ $code *) : \"\$_\"; __borg_before \"\$_\" && : \"\$_\" ;; esac; } 2>/dev/null"
  fi
  ((__borg_version >= 402)) || __borg_keep_statuses
  if [[ ${BLE_VERSION-} ]]; then \trap -- "$code" DEBUG; else builtin trap -- "$code" DEBUG; fi
  # VS Code's trap has taken this hook for the user's first command.
  [[ ${__vsc_in_command_execution-} == 1 && $__borg_theirs ]] && __vsc_in_command_execution=0
  return 0
}
