# A new shell need not read the rest before its first command.
function __borg_load {
  local code=$__borg_deferred
  __borg_deferred=
  builtin emulate -R zsh +o aliases -c $code
}

function __borg_preexec {
  [[ -z $__borg_deferred ]] || __borg_load
  __borg_start_line "$@"
}

function __borg_precmd {
  local code=$?
  [[ -n $__borg_prompted ]] || { __borg_prompted=yes; __borg_bind_key; }
  [[ -z $__borg_moved ]] || __borg_restore_precmd
  [[ -z $__borg_text ]] || __borg_end_line $code
  return 0
}

function __borg_start {
  typeset -ga __borg_notes __borg_wrapped __borg_hashed __borg_functions __borg_works preexec_functions precmd_functions
  typeset -gA __borg_failures
  typeset -g __borg_{exported,open_files,unsent,stale,traits,missed,retry,unseen,program,kind,prompted,moved,began}
  # Another shell's line may have started this one.
  [[ -n $__borg_id ]] || builtin unset BORG_NOTED BORG_PROGRAMS
  typeset -g __borg_id=${__borg_id:-$$-$RANDOM} __borg_number=${__borg_number:-0} __borg_calls=0 __borg_root=
  typeset -g __borg_dir=$PWD __borg_job= __borg_text=
  if [[ -o interactive ]]; then
    builtin zmodload -F zsh/datetime p:EPOCHREALTIME 2>/dev/null
    # The other hooks run their programs bare.
    preexec_functions=(${preexec_functions:#__borg_preexec} __borg_preexec)
    precmd_functions=(__borg_precmd __borg_their_precmd ${precmd_functions:#__borg_(|their_)precmd})
  else
    __borg_interpreters= __borg_scripts=
  fi
}

__borg_start
# Without a prompt there is no preexec.
if [[ ! -o interactive || -n ${ZSH_EXECUTION_STRING-} ]] && (( ! ${+functions[TRAPDEBUG]} )); then
  __borg_load
  builtin trap '(( ${#funcstack[@]} )) || __borg_wrap_line "$ZSH_DEBUG_CMD"' DEBUG
fi
