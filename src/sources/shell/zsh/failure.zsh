# Takes the status of a line that has failed. borg hears of a program that did not start, and of one that it does not
# observe when that fails for the second time.
function __borg_mind_failure {
  if (( $1 == 126 || $1 == 127 )) && ! __borg_is_runnable "${__borg_program:c}"; then
    __borg_unseen= __borg_retry=$(( __borg_number + 1 ))
    # Once it starts, that must be seen.
    [[ $__borg_kind == work ]] && __borg_missed=$__borg_program
    return 0
  elif (( $#__borg_wrapped )) || [[ $__borg_kind == observed ]]; then
    __borg_unseen=
  elif [[ $__borg_kind == work && $__borg_stops != *" $1 "* ]]; then
    __borg_unseen=${${__borg_program//[^[:alnum:]_.\/+@-]/?}:--}
    [[ $__borg_text == ' ' ]] && __borg_unseen=-
    [[ $__borg_brief == *" $__borg_unseen "* ]] || return $(( ++__borg_failures[$__borg_unseen] != 2 ))
  fi
  return 1
}
