# Sets __borg_root to the root of the git worktree that a folder lies in.
function __borg_find_root {
  __borg_root=$1
  until [[ -e $__borg_root/.git ]]; do
    [[ -d $__borg_root/.. && ! $__borg_root -ef $__borg_root/.. ]] || return 1
    __borg_root+=/..
  done
}

function __borg_is_own_script {
  local start own
  [[ $1 == */* && -f $1 && -x $1 ]] && builtin read -rn2 start <"$1" && [[ $start == '#!' ]] &&
    __borg_find_root "${1%/*}" && own=$__borg_root && __borg_find_root . && [[ $own -ef $__borg_root ]]
} 2>/dev/null

# Whether an interpreter's arguments name a script or a module, and neither code nor a prompt.
function __borg_has_script {
  local rest="$2 " word
  while [[ $rest ]]; do
    word=${rest%% *} rest=${rest#* }
    case $word in
      - | -i | [\<\>\&]* | [0-9]\>*) return 1 ;;
      -*)
        [[ $__borg_inline == *" $1$word "* ]] && return 1
        [[ $__borg_modes == *" $1$word "* ]] && return 0
        ;;
      ?*) return 0 ;;
    esac
  done
  return 1
}

# Whether a program is to be observed. Its arguments come as one string.
function __borg_wants {
  local name=${1##*/} plain
  plain=${name%%[0-9]*}
  [[ ${name#"$plain"} == *[!0-9.]* ]] && plain=$name
  if [[ $1 == "$__borg_name" ]]; then
    [[ ${2%% *} == run || ${2%% *} == doctor ]]
  elif [[ $__borg_never == *" $name "* || $__borg_never == *" $plain "* ]]; then
    return 1
  elif [[ $__borg_interpreters == *" $name "* || $__borg_interpreters == *" $plain "* ]]; then
    __borg_has_script "$plain" "$2"
  else
    [[ $__borg_runners == *" $name "* ]] || { [[ $__borg_scripts ]] && __borg_is_own_script "$1"; }
  fi
}

# Code that asks where a program is must not be told of a function.
function __borg_is_looked_up {
  [[ $2 == *"which $1"* || $2 == *"type $1"* || $2 == *"command -"[vV]" $1"* ]]
}

function __borg_wrap {
  builtin declare -F "$1" >/dev/null && return 1
  [[ $1 == */* && -o posix ]] && return 1
  # A copy of the function may reach a shell that has none of the variables.
  builtin eval "function $1 { local __borg_status=\$?
    if [[ \${__borg_binary+set} ]]; then __borg_call $1 \"\$@\" && :; else command $1 \"\$@\" && :; fi; }"
  __borg_wrappers+=("$1")
  [[ $__borg_wrapped == *" $1 "* ]] || __borg_wrapped+="$1 "
  __borg_bare=0
}

# The trap does not see inside a function, so the runners that it names are wrapped while it runs.
function __borg_wrap_within {
  local body name IFS=' '
  body=$(builtin declare -f "$1")
  __borg_within=$1
  for name in $__borg_runners; do
    [[ $body == *[\ \(]"$name"[[:space:]\;\)]* ]] && ! __borg_is_looked_up "$name" "$body" &&
      builtin type -P "$name" >/dev/null && __borg_wrap "$name"
  done
}

function __borg_unwrap {
  local name
  for name in "${__borg_wrappers[@]:1}"; do
    # The user's function may have defined one of that name.
    [[ $__borg_within && $(builtin declare -f "$name") != *__borg_call* ]] || builtin unset -f "$name"
  done
  __borg_wrappers=('') __borg_within=
}

# Wraps the program of the simple command that is about to run. False if it may do work that borg does not see.
function __borg_wrap_command {
  local rest="$1 " word
  while word=${rest%%=*}; [[ $word && $word != *[![:alnum:]_+]* ]]; do
    rest=${rest#*=}
    case $rest in \"*) rest=${rest#\"*\"} ;; \'*) rest=${rest#\'*\'} ;; \$\(*) rest=${rest#*\)} ;; esac
    rest=${rest#* }
  done
  word=${rest%% *} rest=${rest#* }
  word=${word#\\}
  case $word in '' | for | case | select | \[\[ | \(\(*) return 0 ;; esac
  if [[ $word != -* && $word != *[![:alnum:]_./+@-]* ]]; then
    if builtin declare -F "$word" >/dev/null; then
      [[ $__borg_looks == *" $word "* ]] && return 0
      [[ $__borg_functions == *" $word "* ]] || __borg_functions+="$word "
      __borg_wrap_within "$word"
      return 1
    fi
    # The PATH is searched only now, and only for this program.
    __borg_wants "$word" "$rest" && ! __borg_is_looked_up "$word" "$rest" &&
      { [[ $1 == *PATH=* ]] || builtin type -P "$word" >/dev/null; } && __borg_wrap "$word" && return 0
  fi
  [[ $__borg_looks == *" $word "* || $__borg_look_verbs == *" ${rest%% *} "* ]]
}

function __borg_call {
  local __borg_code
  [[ $__borg_within ]] || __borg_unwrap
  if [[ ! -x $__borg_binary ]] || ! builtin type -P "$1" >/dev/null; then
    builtin printf -v __borg_code '%q ' command "$@"
  else
    local -x BORG_NOTED=
    # After `make &`, $! is this subshell. It cannot exec, as it may have more to do, so borg follows its death.
    # bash 3.2 has no BASHPID.
    ((BASH_SUBSHELL == 0)) || local -x BORG_SUBSHELL=${BASHPID:-$(builtin exec /bin/sh -c 'echo $PPID')}
    __borg_hand_over "$1" "$__borg_status"
    __borg_calls=$((__borg_calls + 1))
    if [[ $1 == "$__borg_name" ]]; then shift; else set -- run -- "$@"; fi
    builtin printf -v __borg_code '%q ' "$__borg_binary" "$@"
  fi
  # `jobs` shows a command as it was written, not as it was expanded. An ERR trap is to fire once, in the caller.
  builtin eval "$__borg_code && :" && :
}
