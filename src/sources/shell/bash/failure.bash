# Takes the status of a line that has failed. borg hears of a program that did not start, and of one that it does not
# observe when that fails for the second time.
function __borg_mind_failure {
  local tell=
  if [[ $__borg_kind == observed || ($__borg_functions == *" $__borg_program "* && $__borg_calls != 0) ]]; then
    __borg_unseen=
  elif (($1 == 126 || $1 == 127)) && ! __borg_is_runnable "$(builtin type -P -- "$__borg_program")"; then
    tell=yes __borg_unseen= __borg_retry=$((__borg_number + 1))
    # Once it starts, that must be seen.
    [[ $__borg_kind ]] && __borg_missed=$__borg_program
  elif [[ $__borg_kind && $__borg_stops != *" $1 "* ]]; then
    __borg_unseen=${__borg_program//[![:alnum:]_.\/+@-]/?}
    if [[ $__borg_brief$__borg_twice != *" $__borg_unseen "* ]]; then
      [[ $__borg_once == *" $__borg_unseen "* ]] && tell=yes __borg_twice+="$__borg_unseen "
      __borg_once+="$__borg_unseen "
    fi
  fi
  [[ $tell ]]
}
