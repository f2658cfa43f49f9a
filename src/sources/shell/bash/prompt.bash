# A new shell need not read the rest before its first command.
function __borg_load {
  builtin eval "$__borg_deferred"
  __borg_deferred=
  [[ $- != *a* ]] || __borg_unexport
}

# Under `set -a`, bash exports functions too.
function __borg_unexport {
  local IFS=$'\n'
  builtin export -n "${!__borg_@}"
  # shellcheck disable=SC2046
  builtin export -fn $(builtin compgen -A function __borg_)
}

# Sets __borg_job to $!. Before bash 5, not even a default keeps `set -u` from objecting when there is none.
function __borg_read_job {
  local options=$-
  builtin set +u
  __borg_job=$!
  [[ $options != *u* ]] || builtin set -u
}

# What holds typed text is an array, which even `set -a` does not export.
function __borg_start_line {
  __borg_number=$((__borg_number + 1)) __borg_dir=$PWD __borg_calls=0 __borg_wrapped=' ' __borg_functions=' '
  __borg_works= __borg_program= __borg_kind= __borg_began= __borg_entry=${HISTCMD:-0} __borg_entered= __borg_first=('') __borg_last=('') __borg_text=('' '')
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
  [[ $__borg_active ]] && __borg_unwrap
  # A line that is only a subshell has not loaded the rest here.
  [[ $__borg_deferred && $__borg_placed ]] && __borg_load
  if [[ $__borg_deferred ]]; then __borg_start_line; else __borg_end_line "$status"; fi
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
  [[ $- == *a* ]] && builtin export -n "${!__borg_@}"
  return "$status"
}

# In a shell that only inherits the variable, the hook only keeps $?.
__borg_hook='{ ${__borg_id+__borg_prompt} ${__borg_id+"$?"} ${__borg_id+"${__borg_fired-$(builtin trap -p DEBUG)}"} ${__borg_id-$(exit $?)} && : __borg_prompt; } >/dev/null 2>&1'
__borg_version=$((BASH_VERSINFO[0] * 100 + BASH_VERSINFO[1]))
if [[ ! ${__borg_id+set} ]]; then
  __borg_id=$$-$RANDOM __borg_number=0 __borg_notes=('') __borg_kept=0 __borg_aliases=('') __borg_hashed=('') __borg_wrapper=
  __borg_active= __borg_level= __borg_open_files= __borg_unsent= __borg_stale= __borg_traits= __borg_missed= __borg_unseen=
  __borg_retry= __borg_once=' ' __borg_twice=' '
  # Another shell's line may have started this one.
  builtin unset BORG_NOTED BORG_PROGRAMS
  __borg_theirs= __borg_traced= __borg_ended= __borg_bare=0 __borg_placed=
  __borg_start_line
  __borg_read_job
fi
[[ $- == *i* ]] || __borg_interpreters= __borg_scripts=
[[ $- != *a* ]] || __borg_unexport
# Some sites make PROMPT_COMMAND read-only.
if [[ $- == *i* && ! ${BASH_EXECUTION_STRING+set} ]] && builtin printf -v PROMPT_COMMAND %s "${PROMPT_COMMAND-}" 2>/dev/null; then
  __borg_place_hook
# With no prompt to do it, the trap is set now. A command after this would fire it.
elif builtin trap -p DEBUG >&- 2>&-; then
  __borg_set_trap ''
else
  __borg_set_trap "$(builtin trap -p DEBUG)"
fi
