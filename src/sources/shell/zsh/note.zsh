# Sets __borg_note to the record of the current line, from its kind, end, status and background job.
function __borg_make_note {
  local fields=($1 $__borg_number "$2" "$3" $__borg_calls "${__borg_dir//[[:cntrl:]]/?}" "$__borg_wrapped"
    "$__borg_functions" "$4" "$__borg_text")
  __borg_note=$'\36'${(pj:\37:)fields}
}

# Sets BORG_NOTED for a program that is about to start, or without one for a report. If other programs will get it too,
# the earlier lines are reported first, and their own is left out unless it may hold a step.
function __borg_hand_over {
  local notes= __borg_note=
  if [[ -z ${3-} ]]; then
    notes=${(j::)__borg_notes}
  elif [[ -n $__borg_unsent ]] && __borg_is_open $PWD; then
    __borg_text= __borg_report_now
  fi
  [[ -z $1 ]] || __borg_unsent=
  if [[ -n $__borg_text ]] && { [[ -z ${3-} ]] || { (( $#__borg_works )) && { [[ $3 == repeats ]] || __borg_is_open $PWD; }; }; }; then
    __borg_make_note running '' "$2" ''
  fi
  typeset -g BORG_NOTED=$notes$__borg_note$'\36shell\37zsh\37'$__borg_id$'\37'$1$'\37\37'$__borg_traits$'\37'$__borg_unseen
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
  __borg_can_start || return
  __borg_hand_over '' 0
  /bin/sh -c 'trap "" HUP; "$0" hook shell &' $__borg_binary </dev/null &>/dev/null
}

# The same, waited for. Takes a word on the last line, if borg may have something to say of it.
function __borg_report_now {
  local -x BORG_NOTED
  __borg_can_start && __borg_has_room || return
  __borg_traits="$__borg_traits ${1-}" __borg_hand_over '' 0
  : $($__borg_binary hook shell </dev/null)
}

# The line comes as typed, then with its aliases expanded.
function __borg_start_line {
  (( ++__borg_number ))
  __borg_text=${3[1,1001]} __borg_dir=$PWD __borg_job=$! __borg_calls=0 __borg_began=${EPOCHREALTIME-}
  [[ $1 == ' '* ]] && __borg_text=' '
  __borg_wrap_line ${3[1,10000]}
  [[ $__borg_text == ' ' ]] && __borg_works=()
  # It may be a service, which never ends.
  (( $#__borg_works )) && [[ $__borg_brief != *" $__borg_works[-1] "* ]] && __borg_is_open $PWD && __borg_report
  return 0
}

# Takes the line's status.
function __borg_end_line {
  local code=$1 end= tell= __borg_note
  (( $#__borg_works )) && { __borg_is_open $__borg_dir || __borg_is_open $PWD; } &&
    end=${EPOCHREALTIME:-$(command date +%s.%N 2>/dev/null)}@$__borg_began __borg_unsent=yes
  (( code )) && __borg_mind_failure $code && tell=failed
  [[ -n $end && $code$#__borg_wrapped == 00 && $__borg_number == $__borg_retry ]] && tell=retried
  __borg_make_note ended "$end" $code "${${!}:#$__borg_job}"
  (( $#__borg_notes >= 10 )) && shift __borg_notes
  __borg_notes+=($__borg_note)
  __borg_text=
  (( $#__borg_wrapped + $#__borg_exported )) && __borg_unwrap
  if [[ -n $tell ]]; then __borg_report_now $tell; elif [[ -n $end ]]; then __borg_report; fi
  # `borg watch` has changed the lists.
  [[ -z $__borg_stale ]] || { __borg_stale=; __borg_can_start && builtin eval "$($__borg_binary init --lists zsh)"; }
}
