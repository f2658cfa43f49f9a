function __borg_define {
  # A copy of the function may reach a shell that has none of the variables.
  functions[$1]="local +x __borg_status=\$?
    if (( \${+__borg_binary} )); then __borg_call $2 $1 \"\$@\"; else command $1 \"\$@\"; fi"
  __borg_wrapped+=($1)
}

# Has the shell start borg in place of a file, under the program's name.
function __borg_hash {
  builtin hash -- $1=$__borg_binary
  __borg_hashed+=($1=$2)
  __borg_wrapped+=($1)
}

# Wraps what __borg_wrap_line has found.
function __borg_wrap_wanted {
  local name file where
  # Bun would open a descriptor that is closed, and under `ulimit -n 8` zsh cannot even redirect.
  if [[ "$line " == *([\<\>]\&(|\ )-|ulimit\ -(|[SH])n\ <0-31>[^0-9])* ]] || ! __borg_can_start $line || ! __borg_has_room; then
    wanted=() __borg_open_files=
  fi
  for name file in "${(@kv)wanted}"; do
    where=${alone[$name]-}
    (( repeated[(Ie)$name] || $+functions[$name] )) && where=
    if (( refused[(Ie)$name] )) || __borg_is_looked_up $name $line; then
      continue
    elif [[ $name == */* || -n ${late[$name]-} || $file != */* || -n $where && $curious[(Ie)$name] != 0 ]]; then
      # What is not installed now may be by the time that it runs, but not by a line of its own.
      [[ -n $where ]] && { (( count > 1 )) || [[ -n ${late[$name]-} ]] || __borg_is_runnable $file; } &&
        [[ $name != */* || -x $file ]] && { [[ $file != */* ]] || __borg_is_runnable $file; } && __borg_define $name $where
    elif __borg_is_runnable $file; then
      __borg_hash $name $file
    fi
  done
  __borg_works+=(${${(k)wanted}:|__borg_wrapped})
  [[ $__borg_kind == observed && $__borg_program != $__borg_name ]] && (( ! __borg_wrapped[(Ie)$__borg_program] )) &&
    __borg_kind=work
  (( __borg_wrapped[(Ie)$__borg_missed] )) && __borg_missed=
  (( $#__borg_wrapped )) && __borg_move_precmd
  (( $#__borg_hashed )) || [[ -n $told ]] || return 0
  (( $#wanted > $#__borg_hashed )) && shared=yes
  # In `make; ./gen.sh; make`, the failure may be the line's own.
  [[ -n $shared ]] && (( $#repeated )) && shared=repeats
  __borg_hand_over '*' '' $shared
  builtin export BORG_NOTED BORG_PROGRAMS=$__borg_name$'\n'$__borg_open_files$'\n'${(F)__borg_hashed}
  __borg_calls=$#__borg_hashed __borg_exported=yes
}

# A function named precmd runs before every hook, and would find the wrappers. For one prompt it runs after borg's.
function __borg_move_precmd {
  [[ -o interactive ]] && (( $+functions[precmd] && precmd_functions[(Ie)__borg_their_precmd] )) || return 0
  functions[__borg_their_precmd]=$functions[precmd] __borg_moved=yes
  builtin unfunction precmd
}

# The copy has yet to run when this prompt's hook is done, and goes at the next one.
function __borg_restore_precmd {
  if [[ $__borg_moved == yes ]] && (( ! $+functions[precmd] )); then
    functions[precmd]=$functions[__borg_their_precmd] __borg_moved=back
  else
    builtin unfunction __borg_their_precmd
    __borg_moved=
  fi
}

function __borg_unwrap {
  local name entry
  for name in $__borg_wrapped; do
    [[ ${functions[$name]-} == *__borg_call* ]] && builtin unfunction -- $name
  done
  for entry in $__borg_hashed; do
    name=${entry%%=*}
    # The table is emptied when the PATH changes.
    [[ ${name:c} == $__borg_binary ]] || continue
    # A gap in the table would be filled from a later folder of the PATH.
    builtin unhash -- $name
    builtin hash -- $name 2>/dev/null
    # The shell would have remembered the file, whatever has been installed since.
    [[ ${entry#*=} != /* || ${name:c} == ${entry#*=} ]] || builtin hash -- $entry
  done
  [[ -z $__borg_exported ]] || builtin unset BORG_NOTED BORG_PROGRAMS
  __borg_wrapped=() __borg_hashed=() __borg_exported=
}

# Whether this call of a function is to be observed after all. If so, sets the variables for borg.
function __borg_start_call {
  local file=$2 traits=$__borg_traits input=
  [[ -t 0 ]] || input=\<
  [[ $2 == */* ]] || file=${2:c}
  __borg_is_runnable $file && __borg_wants $PWD $2 "${@:2}" $input && __borg_can_start && __borg_has_room || return 1
  # zsh does not say that a command crashed, if a function started it.
  [[ $1 == last ]] && traits+=' silent'
  __borg_traits=$traits __borg_hand_over $2 $__borg_status
  BORG_PROGRAMS=$__borg_name$'\n'$__borg_open_files
  (( ++__borg_calls ))
}

# After `./serve.sh &`, $! is this process, which has nothing else to do.
function __borg_call {
  local -x BORG_NOTED= BORG_PROGRAMS=
  local +x __borg_how=command
  [[ $1 == forked && $ZSH_SUBSHELL != 0 ]] && __borg_how=exec
  if __borg_start_call "$@"; then
    builtin shift
    $__borg_how "$__borg_binary" run -- "$@"
  else
    builtin shift
    builtin unset BORG_NOTED BORG_PROGRAMS
    if [[ $__borg_how == exec ]]; then exec command "$@"; else command "$@"; fi
  fi
}
