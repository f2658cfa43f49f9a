# Has the shell start borg in place of the file that was last looked up, under the program's name.
function __borg_hash {
  __borg_is_runnable "$__borg_file" && builtin hash -p "$__borg_binary" -- "$1" 2>/dev/null || return 1
  __borg_hashed+=("$1=$__borg_file") __borg_path=${PATH-}
  [[ $__borg_wrapped == *" $1 "* ]] || __borg_wrapped+="$1 "
}

# Exports what borg needs, until the next command. Takes the program, the status so far and who else may read it.
function __borg_export {
  __borg_hand_over "$@"
  builtin printf -v BORG_PROGRAMS '%s\n' "$__borg_name" "$__borg_open_files" "${__borg_hashed[@]:1}"
  builtin export BORG_NOTED BORG_PROGRAMS
  __borg_calls=$((__borg_calls + 1)) __borg_active=yes __borg_bare=0
}

# A subshell that starts before the next command would keep all that. Under `set -T` it gets the trap, which undoes it.
function __borg_guard {
  __borg_level=$BASH_SUBSHELL
  [[ $- == *T* || ${BLE_VERSION-} ]] && return
  ((__borg_version >= 404)) && [[ ${SHELLOPTS@a} == *x* ]] && return
  __borg_traced=yes
  builtin set -T
}

function __borg_unwrap {
  local entry
  [[ ! $__borg_wrapper ]] || builtin unset -f "$__borg_wrapper"
  for entry in "${__borg_hashed[@]:1}"; do
    # The shell would have remembered the file, until the PATH changed.
    if [[ ${entry#*=} == /* && ${PATH-} == "$__borg_path" ]]; then
      builtin hash -p "${entry#*=}" -- "${entry%%=*}"
    else
      builtin hash -d -- "${entry%%=*}" || :
    fi
  done 2>/dev/null
  builtin unset BORG_NOTED BORG_PROGRAMS
  __borg_hashed=('') __borg_active= __borg_wrapper= __borg_level=
}

# Ctrl-Z in a function does not end a loop around it. And a function that was forked off stays defined in the shell,
# where it could not tell a subshell that has more to do from its own. `set -x` would print its code.
function __borg_hides_function {
  local line=" ${__borg_text//[;&|(!\{$'\n']/ } " forks=${__borg_text//[&|<>][&|>]/}
  [[ $__borg_text && ${#__borg_text} -le 1000 && ! -o posix && $- != *x* && $__borg_first != for\ * ]] || return 1
  [[ $line == *"$1"* || $__borg_aliases == *"='$1"* ]] || return 1
  [[ $line != *"$1"*"$1"* || $forks != *[\&\|]* ]] || return 1
  case $line in *' for '* | *' while '* | *' until '* | *' select '*) return 1 ;; esac
}

# The shell looks up no word with a slash in its table, nor any under `PATH=… make` or `set +h`.
function __borg_define {
  __borg_hides_function "$1" || return 1
  # A copy of the function may reach a shell that has none of the variables.
  builtin eval "function $1 { local __borg_status=\$?
    if [[ \${__borg_binary+set} ]]; then __borg_call $BASH_SUBSHELL $1 \"\$@\" && :; else command $1 \"\$@\" && :; fi; }"
  __borg_wrapper=$1 __borg_active=yes
  [[ $__borg_wrapped == *" $1 "* ]] || __borg_wrapped+="$1 "
}

function __borg_call {
  local __borg_code __borg_exec=
  # After `./serve.sh &`, $! is this subshell, which has nothing else to do.
  ((BASH_SUBSHELL > $1)) && __borg_exec='exec'
  shift
  __borg_unwrap
  if ! builtin type -P -- "$1" >/dev/null; then
    builtin printf -v __borg_code '%q ' command "$@"
  # Only the shell expands a `~` in the PATH.
  elif [[ $1 != */* && :${PATH-} == *:~* ]]; then
    builtin printf -v __borg_code '%q ' "${__borg_exec:-command}" "$@"
  else
    local -x BORG_NOTED= BORG_PROGRAMS=$__borg_name$'\n'$__borg_open_files
    __borg_hand_over "$1" "$__borg_status"
    __borg_calls=$((__borg_calls + 1))
    builtin printf -v __borg_code '%q ' ${__borg_exec:+"$__borg_exec"} "$__borg_binary" run -- "$@"
  fi
  # `jobs` shows a command as it was written, not as it was expanded. An ERR trap is to fire once, in the caller.
  builtin eval "$__borg_code && :" && :
}

# Takes a program, its whole command and the status so far.
function __borg_wrap {
  __borg_can_start "$2" && __borg_read_state "$1" && __borg_has_room || return 1
  if [[ $1 == */* ]]; then
    __borg_is_runnable "$1" && __borg_define "$1"
  elif [[ ${2%%"$1 "*} == *PATH=* || $- != *h* ]]; then
    [[ $2 != *'$('* ]] && __borg_define "$1"
  else
    __borg_hash "$1" && __borg_export "$1" "$3" && { __borg_guard || :; }
  fi || return
  __borg_kind=observed
  [[ $1 != "$__borg_missed" ]] || __borg_missed=
}

# borg itself needs no wrapper. Takes its command and the status so far.
function __borg_wrap_own {
  [[ $1 == *watch ]] && __borg_stale=yes
  [[ $1 == run ]] && __borg_kind=observed
  [[ $__borg_told == *" $1 "* ]] && __borg_read_state || return
  __borg_has_room || __borg_open_files=
  __borg_export "$__borg_name" "$2"
  __borg_guard
}
