# Only installed programs get a function, so that `command -v` keeps telling the truth.
function __borg_wrap {
  (( $+functions[$1] )) && return
  # Agents copy a shell's functions, but not those that start with an underscore.
  builtin eval "function $1 { __borg_status=\$?
    if (( \${+functions[__borg_call]} )); then __borg_call $1 \"\$@\"; else command $1 \"\$@\"; fi }"
  __borg_wrapped+=($1)
}

function __borg_unwrap {
  [[ ${functions[$1]-} == *__borg_call* ]] && builtin unfunction $1
  __borg_wrapped=(${__borg_wrapped:#$1})
}

function __borg_follow_path {
  builtin emulate -L zsh
  [[ $PATH == "$__borg_path" ]] && return
  __borg_path=$PATH
  # Hashing would list every folder on the PATH.
  builtin setopt no_hash_cmds no_hash_dirs
  local name
  for name in $__borg_programs; do
    if builtin whence -p $name >/dev/null; then __borg_wrap $name; else __borg_unwrap $name; fi
  done
}

function __borg_call {
  # Completion functions run make and npm too.
  if (( ${+compstate} )) || [[ ! -x $__borg_binary || ( $1 == "$__borg_name" && ${2-} != run ) ]] ||
    ! builtin whence -p "$1" >/dev/null; then
    command "$@"
  else
    local -x BORG_NOTED=
    # After `make &`, $! is this subshell. It cannot exec, as it may have more to do, so borg follows its death.
    if (( ZSH_SUBSHELL )) && builtin zmodload -F zsh/system p:sysparams 2>/dev/null; then
      local -x BORG_SUBSHELL=${sysparams[pid]}
    fi
    __borg_hand_over "$1"
    if [[ $1 == "$__borg_name" ]]; then shift; else set -- run -- "$@"; fi
    "$__borg_binary" "$@"
  fi
}

function __borg_hand_over {
  builtin emulate -L zsh
  local call=(call zsh "$__borg_wrapped" $1 $__borg_status $__borg_calls "$__borg_dir" "$__borg_line")
  local notes=${(j::)__borg_notes}
  # An environment that is too large would keep the command from starting.
  (( $#notes > 20000 )) && notes=${notes[-20000,-1]}
  BORG_NOTED=$notes$'\36'${(pj:\37:)call}
  (( ++__borg_calls ))
}

# The line comes as typed, then with its aliases expanded.
function __borg_preexec {
  builtin emulate -L zsh
  __borg_line=$3 __borg_dir=$PWD __borg_calls=0 __borg_running=1
  [[ $1 == ' '* || $#3 -gt 1000 || $PWD == *[[:cntrl:]]* ]] && __borg_line= __borg_dir=
  __borg_follow_path
  local name words=(${(z)__borg_line})
  for name in ${words:*__borg_programs}; do
    # It may have been installed since, or be about to arrive with a virtualenv.
    if [[ $3 == *activate*$name* ]]; then
      __borg_wrap $name
      __borg_path=
    elif (( ! $+functions[$name] )) && builtin whence -p $name >/dev/null; then
      __borg_wrap $name
    fi
  done
}

function __borg_precmd {
  local code=$?
  builtin emulate -L zsh
  (( __borg_running )) || return 0
  __borg_running=0
  local note=(line ${EPOCHREALTIME-} $code $__borg_calls "$__borg_dir" "$__borg_line")
  (( $#__borg_notes >= 30 )) && shift __borg_notes
  __borg_notes+=($'\36'${(pj:\37:)note})
  __borg_line= __borg_dir=
}

function __borg_start {
  builtin emulate -L zsh
  typeset -ga __borg_notes __borg_wrapped preexec_functions precmd_functions
  typeset -g __borg_path= __borg_line= __borg_dir= __borg_calls=0 __borg_running=0 __borg_status=0
  local name
  for name in $__borg_wrapped; do __borg_unwrap $name; done
  __borg_follow_path
  [[ -o interactive ]] && builtin zmodload -F zsh/datetime p:EPOCHREALTIME 2>/dev/null || return 0
  preexec_functions=(${preexec_functions:#__borg_preexec} __borg_preexec)
  precmd_functions=(${precmd_functions:#__borg_precmd} __borg_precmd)
}

__borg_start
