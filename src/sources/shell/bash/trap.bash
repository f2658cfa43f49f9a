# The DEBUG trap also fires for what PROMPT_COMMAND runs. It words redirections in its own way.
function __borg_is_of_prompt {
  local own=${1%%[<>]*} IFS=' '
  own=${own% [0-9&]}
  [[ " ${PROMPT_COMMAND[*]-} " == *[[:space:]\;\&\|\{]"${own% }"[[:space:]\;\&\|\<\>]* ]]
}

# Whether a line has been read since the prompt. A subshell that draws the prompt gets the trap too.
function __borg_has_line {
  local count='\#'
  [[ ! $__borg_traced || ${count@P} != "$__borg_count" ]]
}

# The trap. Its status, which `extdebug` obeys, is that of the trap that was there before.
function __borg_before {
  local status=$? caller=${FUNCNAME[1]-main}
  # ble.sh calls the trap from functions of its own.
  [[ ${BLE_TRAP_LINENO+set} ]] && caller=${BLE_TRAP_FUNCNAME-main}
  if [[ $caller == main && ! ${COMP_LINE+set}${READLINE_LINE+set} ]]; then
    builtin unset __borg_fired
    [[ $__borg_traced ]] && builtin set +T
    if [[ $__borg_level ]] && ((BASH_SUBSHELL > __borg_level)); then
      __borg_unwrap
      [[ $__borg_traced ]] && __borg_theirs=
      builtin trap -- "$__borg_theirs" DEBUG
      return "$status"
    fi
    if ((BASH_SUBSHELL == 0)); then __borg_traced=; elif ! __borg_has_line; then return "$status"; fi
    if __borg_is_of_prompt "${BASH_COMMAND:0:300}"; then
      __borg_unwrap
      __borg_ended=${__borg_ended:-$__borg_seen}
    elif ((++__borg_bare > 1000)); then
      # A long loop must not be slowed. The next prompt sets the trap again.
      __borg_unwrap
      [[ ${BLE_VERSION-} ]] || builtin trap -- "$__borg_theirs" DEBUG
    else
      __borg_ended=
      __borg_command "$BASH_COMMAND" "$__borg_seen"
    fi
  fi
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

# Puts the hook last in PROMPT_COMMAND. Since bash 5.1 that is an array, each item of which gets the line's own
# $? and PIPESTATUS.
function __borg_place_hook {
  local item others=()
  if ((__borg_version >= 501)); then
    for item in "${PROMPT_COMMAND[@]-}"; do [[ $item == "$__borg_hook" ]] || others+=("$item"); done
    PROMPT_COMMAND=("${others[@]-}")
    if [[ ${PROMPT_COMMAND@a} != *x* || ! $PROMPT_COMMAND ]] || ((${#others[@]} > 1)); then
      [[ ${PROMPT_COMMAND[*]} == *"$__borg_hook"* ]] || PROMPT_COMMAND+=("$__borg_hook")
      return
    fi
    # An array does not reach child shells.
    builtin unset PROMPT_COMMAND
    builtin export PROMPT_COMMAND="${others[0]}"
  fi
  [[ ${PROMPT_COMMAND-} == *"$__borg_hook"* ]] || PROMPT_COMMAND=${PROMPT_COMMAND:+$PROMPT_COMMAND$'\n'}$__borg_hook
}

# Takes $?, and the listing of the DEBUG trap unless that is borg's and has just fired.
function __borg_prompt {
  local status=$1 count='\#'
  # A tool that loads later, as VS Code does, may call the hook from a function, where no trap can be seen.
  if [[ ${FUNCNAME[1]-} && ! ${BLE_VERSION-} ]]; then
    __borg_place_hook
    return "$status"
  fi
  [[ $__borg_traced ]] && builtin set +T
  [[ ${PROMPT_COMMAND[1]+set} ]] || status=${__borg_ended:-$1}
  __borg_traced= __borg_ended= __borg_bare=0
  __borg_unwrap
  __borg_end_line "$status"
  [[ ${__borg_fired+set} ]] || __borg_set_trap "$2"
  # What follows the hook gets the line's status. Otherwise a failure spares the `:`, and the trap for it.
  if [[ $__borg_placed && ${PROMPT_COMMAND[*]} == *"$__borg_hook" ]]; then
    status=1
  else
    [[ $__borg_placed ]] || __borg_bind_key
    status=$1 __borg_placed=yes
    __borg_place_hook
  fi
  # A subshell inherits the trap only under `set -T`, so that is on until the next command starts. It would also
  # hand a RETURN trap to functions.
  if [[ ! $- == *T* && ! ${__borg_fired-} && ! ${BLE_VERSION-} ]] && ((__borg_version >= 404)); then
    __borg_traced=yes __borg_count=${count@P}
    builtin set -T
  fi
  return "$status"
}

# In a shell that only inherits the variable, the hook only keeps $?.
__borg_hook='{ ${__borg_id+__borg_prompt} ${__borg_id+"$?"} ${__borg_id+"${__borg_fired-$(builtin trap -p DEBUG)}"} ${__borg_id-$(exit $?)} && : __borg_prompt; } >/dev/null 2>&1'
__borg_version=$((BASH_VERSINFO[0] * 100 + BASH_VERSINFO[1]))
if [[ ! ${__borg_id+set} ]]; then
  __borg_id=$$-$RANDOM __borg_number=0 __borg_notes=('') __borg_kept=0 __borg_aliases=('') __borg_hashed=('') __borg_wrapper=
  __borg_exported= __borg_level= __borg_open_files= __borg_unsent= __borg_stale= __borg_traits= __borg_missed= __borg_unseen=
  __borg_once=' ' __borg_twice=' '
  # Another shell's line may have started this one.
  builtin unset BORG_NOTED BORG_PROGRAMS
  __borg_hides= __borg_theirs= __borg_traced= __borg_ended= __borg_bare=0 __borg_placed=
  __borg_start_line
  __borg_read_job
fi
[[ $- == *i* ]] || __borg_interpreters= __borg_scripts=
# Some sites make PROMPT_COMMAND read-only.
if [[ $- == *i* && ! ${BASH_EXECUTION_STRING+set} ]] && builtin printf -v PROMPT_COMMAND %s "${PROMPT_COMMAND-}" 2>/dev/null; then
  __borg_place_hook
# With no prompt to do it, the trap is set now.
elif builtin trap -p DEBUG >&- 2>&-; then
  __borg_set_trap ''
else
  __borg_set_trap "$(builtin trap -p DEBUG)"
fi
