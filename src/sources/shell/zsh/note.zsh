# Sets __borg_note to the record of the current line, from its kind, end, status and background job.
function __borg_make_note {
  local fields=($1 $__borg_number "$2" $3 $__borg_calls "${__borg_dir//[[:cntrl:]]/?}" "$__borg_wrapped"
    "$__borg_functions" "$4" "$__borg_text")
  __borg_note=$'\36'${(pj:\37:)fields}
}

# Sets BORG_NOTED for a program that is about to start, or without one for a report.
function __borg_hand_over {
  local notes=${(j::)__borg_notes} __borg_note=
  [[ -z $__borg_text ]] || __borg_make_note running '' $2 ''
  BORG_NOTED=$notes$__borg_note$'\36shell\37zsh\37'$__borg_id$'\37'$1
}

# Whether a failure is open in a folder's worktree.
function __borg_is_open {
  local list=${BORG_HOME:-$__borg_store}/open-roots root own=
  [[ -s $list && -r $list && -x $__borg_binary ]] || return
  __borg_find_root $1 && own=$__borg_root
  for root in ${(f)"$(<$list)"}; do
    [[ $own == $root || ( -z $own && ${1:A}/ == $root/* ) ]] && return
  done
  return 1
}

# Tells other terminals of this one's work. The shell does not wait for it, and `$!` stays as it is.
function __borg_report {
  local -x BORG_NOTED
  __borg_hand_over '' 0
  /bin/sh -c 'trap "" HUP; "$0" hook shell &' $__borg_binary </dev/null &>/dev/null
}

# The line comes as typed, then with its aliases expanded.
function __borg_preexec {
  builtin emulate -L zsh
  (( ++__borg_number ))
  __borg_text=${3[1,1001]} __borg_dir=$PWD __borg_job=$! __borg_calls=0
  [[ $1 == ' '* ]] && __borg_text=' '
  __borg_wrap_line ${3[1,10000]}
  [[ $__borg_text == ' ' ]] && __borg_works=()
  # It may be a service, which never ends.
  (( $#__borg_works )) && [[ $__borg_brief != *" $__borg_works[-1] "* ]] && __borg_is_open $PWD && __borg_report
  return 0
}

function __borg_precmd {
  local code=$? end= __borg_note
  builtin emulate -L zsh
  [[ -n $__borg_text ]] || return 0
  (( $#__borg_works )) && { __borg_is_open $__borg_dir || __borg_is_open $PWD; } &&
    end=${EPOCHREALTIME:-$(command date +%s.%N 2>/dev/null)}
  __borg_make_note ended "$end" $code "${${!}:#$__borg_job}"
  (( $#__borg_notes >= 10 )) && shift __borg_notes
  __borg_notes+=($__borg_note)
  __borg_text=
  __borg_unwrap
  [[ -z $end ]] || __borg_report
}

function __borg_start {
  builtin emulate -L zsh
  typeset -ga __borg_notes __borg_wrapped __borg_timed __borg_functions __borg_works preexec_functions precmd_functions
  typeset -g __borg_id=${__borg_id:-$$-$RANDOM} __borg_number=${__borg_number:-0} __borg_calls=0 __borg_root=
  typeset -g __borg_dir=$PWD __borg_job= __borg_text=
  if [[ -o interactive ]]; then
    builtin zmodload -F zsh/datetime p:EPOCHREALTIME 2>/dev/null
    # The other hooks run their programs bare.
    preexec_functions=(${preexec_functions:#__borg_preexec} __borg_preexec)
    precmd_functions=(__borg_precmd ${precmd_functions:#__borg_precmd})
  else
    __borg_interpreters= __borg_scripts=
  fi
}

__borg_start
# Without a prompt there is no preexec.
if [[ ! -o interactive || -n ${ZSH_EXECUTION_STRING-} ]] && (( ! ${+functions[TRAPDEBUG]} )); then
  builtin trap '(( ${#funcstack[@]} )) || __borg_wrap_line "$ZSH_DEBUG_CMD"' DEBUG
fi
