# Reading history into a variable takes a subshell. So the prompt only keeps each line's number, and the text is
# read when a wrapped command starts. What holds typed text is an array, which even `set -a` does not export.
function __borg_prompt {
  local status=$? number=${HISTCMD:-0} count='\#' line= kind=entry
  local now=${EPOCHREALTIME:-$((__borg_epoch + ${SECONDS:-0}))}
  if ((!__borg_placed)); then
    __borg_placed=1
    builtin declare -f +t __borg_prompt
    __borg_place "$(builtin trap -p DEBUG)"
  fi
  if ((__borg_version >= 404)); then count=${count@P}; else count=$((__borg_count + 1)); fi
  if __borg_renumbers; then
    kind=line number=$__borg_number
    [[ $count == "$__borg_count" ]] || number=$(HISTTIMEFORMAT=$'\35%s\35' builtin history 1)
    number=${number:0:1100}
    __borg_ends_anew "$number" && line=${number##*$'\35'}
  elif [[ $__borg_number == *[!0-9]* ]]; then
    :
  elif ((number > __borg_number)) || __borg_repeats; then
    line=$((number - 1))
  fi
  if [[ $__borg_dir && $count != "$__borg_count" ]] && { [[ $line ]] || ((__borg_calls)); }; then
    [[ $line == ' '* || ${#line} -gt 1000 || $__borg_dir == *[[:cntrl:]]* ]] && line= __borg_dir=
    ((${#__borg_notes[@]} > 30)) && __borg_notes=('' "${__borg_notes[@]:2}")
    builtin printf -v line '\36%s\37%s\37%s\37%s\37%s\37%s' \
      "$kind" "$now" "$status" "$__borg_calls" "$__borg_dir" "$line"
    __borg_notes+=("$line")
  fi
  __borg_number=$number __borg_count=$count __borg_dir=$PWD __borg_calls=0 __borg_shown=${now%[.,]*}
  __borg_follow_path
  return "$status"
}

function __borg_has_preexec {
  [[ ${bash_preexec_imported-}${__bp_imported-} ]]
}

function __borg_shares_history {
  [[ ${PROMPT_COMMAND[*]-} == *'history -'[cnr]* ]]
}

# A number is no use where history is renumbered, nor before bash 5.1, which hides it from a prompt command.
function __borg_renumbers {
  ((__borg_version < 501)) || [[ ${HISTCONTROL-} == *erasedups* ]] || __borg_shares_history
}

# Whether a listing of history ends in a line entered since the last prompt. Where history is read back from its
# file, a line that was left out can leave another terminal's at the end, with the time at which it was read.
function __borg_ends_anew {
  [[ $1 == *$'\35'* && ( $__borg_number != *$'\35'* || $1 != *"$__borg_number" ) ]] || return
  __borg_shares_history && [[ ${HISTCONTROL-} == *ignore* || ${HISTIGNORE-} ]] || return 0
  local entered=${1%$'\35'*}
  [[ ${entered##*$'\35'} -gt $__borg_shown ]]
}

# A line that history left out is the previous one again, unless there is another reason to leave one out.
function __borg_repeats {
  [[ ${HISTCONTROL-} == ignoredups && -z ${HISTIGNORE-} && -o history ]] && ! __borg_has_preexec
}

function __borg_hand_over {
  [[ $__borg_dir ]] || return 0
  local history notes entered=
  history=$(
    builtin alias
    HISTTIMEFORMAT=$'\35%s\35' builtin history 40 || :
  )
  # The running line is the last in the history, unless it was left out.
  if __borg_renumbers; then
    __borg_ends_anew "$history" && entered=yes
  elif [[ $__borg_number != *[!0-9]* ]] && { ((${HISTCMD:-0} >= __borg_number)) || __borg_repeats; }; then
    entered=yes
  fi
  # An environment that is too large would keep the command from starting.
  ((${#history} > 20000)) && history=${history: -20000}
  builtin printf -v notes %s "${__borg_notes[@]}"
  ((${#notes} > 8000)) && notes=${notes: -8000}
  builtin printf -v BORG_NOTED '%s\36listings\37%s\36call\37bash\37%s\37%s\37%s\37%s\37%s\37%s' \
    "$notes" "$history" "$__borg_wrapped" "$2" "$1" "$__borg_calls" "${__borg_dir//[[:cntrl:]]/}" "$entered"
  __borg_calls=$((__borg_calls + 1))
}

# Since bash 5.1 each item of PROMPT_COMMAND gets the line's own $? and PIPESTATUS. Last, the hook sees the PATH
# that direnv sets. But a DEBUG trap takes whatever follows its own hook for the user's next command.
function __borg_place {
  # In a shell that only inherits the variable, it only keeps $?. bash-preexec ignores what writes to no terminal.
  local hook='{ ${__borg_notes+__borg_prompt} ${__borg_notes+"$_"} ${__borg_notes-$(exit $?)} && : "$_"; } >/dev/null'
  local item others=() scalar=$((__borg_version < 501))
  if ((!scalar)); then
    for item in "${PROMPT_COMMAND[@]-}"; do [[ $item == "$hook" ]] || others+=("$item"); done
    PROMPT_COMMAND=("${others[@]-}")
    # An array does not reach child shells.
    if [[ ${PROMPT_COMMAND@a} == *x* && $PROMPT_COMMAND ]] && ((${#others[@]} == 1)); then
      scalar=1
      builtin unset PROMPT_COMMAND
      builtin export PROMPT_COMMAND="${others[0]}"
    fi
  fi
  if __borg_has_preexec; then
    [[ " ${precmd_functions[*]-} " == *' __borg_prompt '* ]] || precmd_functions+=(__borg_prompt)
  elif ((scalar)); then
    [[ ${PROMPT_COMMAND-} == "$hook"* ]] || PROMPT_COMMAND=$hook${PROMPT_COMMAND:+$'\n'$PROMPT_COMMAND}
  elif [[ $1 ]] || __borg_shares_history; then
    PROMPT_COMMAND=("$hook" "${PROMPT_COMMAND[@]}")
  else
    PROMPT_COMMAND+=("$hook")
  fi
}

[[ ${__borg_notes+set} ]] || __borg_notes=('') __borg_number=(0) __borg_count=0 __borg_dir= __borg_calls=0 __borg_shown=0
__borg_version=$((BASH_VERSINFO[0] * 100 + BASH_VERSINFO[1]))
__borg_epoch=$((__borg_now - ${SECONDS:-0}))
__borg_start_wrapping
# Some sites make PROMPT_COMMAND read-only.
if [[ $- == *i* ]] && (builtin unset PROMPT_COMMAND) 2>/dev/null; then
  # The hook is placed again at the first prompt, after the whole rc file. Only a traced function sees a DEBUG trap.
  __borg_placed=0
  builtin declare -ft __borg_prompt
  __borg_place ''
fi
