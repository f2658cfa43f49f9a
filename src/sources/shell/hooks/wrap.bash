# Only installed programs get a function, so that `command -v` keeps telling the truth.
function __borg_wrap {
  builtin declare -F "$1" >/dev/null && return
  # Agents copy a shell's functions, but not those that start with an underscore.
  builtin eval "function $1 { local __borg_status=\$?
    if [[ \${__borg_notes+set} ]]; then __borg_call $1 \"\$@\" && :; else command $1 \"\$@\" && :; fi; }"
  __borg_wrapped+="$1 "
}

function __borg_unwrap {
  [[ $(builtin declare -f "$1") == *__borg_call* ]] && builtin unset -f "$1"
  __borg_wrapped=${__borg_wrapped/ $1 / }
}

# Searching the PATH can be slow, so it is done when the PATH has changed. In between, a new program shows up in
# the first folder (a virtualenv) or among those that bash has run.
function __borg_follow_path {
  local name
  if [[ ${PATH-} == "$__borg_path" ]]; then
    for name in ${__borg_missing[@]+"${__borg_missing[@]}"}; do
      if [[ -f ${__borg_path%%:*}/$name && -x ${__borg_path%%:*}/$name ]] || builtin hash -t "$name"; then __borg_path=; fi
    done
    [[ $__borg_path ]] && return
  fi
  __borg_path=${PATH-} __borg_missing=()
  for name in "${__borg_programs[@]}"; do
    if builtin type -P "$name"; then
      __borg_wrap "$name"
    else
      [[ $__borg_wrapped == *" $name "* ]] && __borg_unwrap "$name"
      builtin hash -t "$name" || __borg_missing+=("$name")
    fi
  done
  return 0
} >/dev/null 2>&1

function __borg_call {
  local __borg_line
  # Completion functions run make and npm too.
  if [[ ${COMP_LINE+set} || ! -x $__borg_binary ]] || ! builtin type -P "$1" >/dev/null ||
    [[ $1 == "$__borg_name" && ${2-} != run ]]; then
    builtin printf -v __borg_line '%q ' command "$@"
  else
    local -x BORG_NOTED=
    # After `make &`, $! is this subshell. It cannot exec, as it may have more to do, so borg follows its death.
    # bash 3.2 has no BASHPID.
    ((BASH_SUBSHELL == 0)) || local -x BORG_SUBSHELL=${BASHPID:-$(builtin exec /bin/sh -c 'echo $PPID')}
    __borg_hand_over "$__borg_status" "$1"
    if [[ $1 == "$__borg_name" ]]; then shift; else set -- run -- "$@"; fi
    builtin printf -v __borg_line '%q ' "$__borg_binary" "$@"
  fi
  # `jobs` shows a command as it was written, not as it was expanded. An ERR trap is to fire once, in the caller.
  builtin eval "$__borg_line && :" && :
}

function __borg_start_wrapping {
  local name IFS=' '
  for name in ${__borg_wrapped-}; do __borg_unwrap "$name"; done
  __borg_wrapped=' ' __borg_path=
  __borg_follow_path
}
