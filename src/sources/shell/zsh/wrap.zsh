# Sets __borg_root to the root of the git worktree that a folder lies in.
function __borg_find_root {
  __borg_root=${1:A}
  until [[ -e $__borg_root/.git ]]; do
    [[ $__borg_root == /?* ]] || return 1
    __borg_root=${__borg_root:h}
  done
}

function __borg_is_own_script {
  local start own
  [[ -f $1 && -x $1 ]] && builtin read -ru0 -k2 start <$1 && [[ $start == '#!' ]] &&
    __borg_find_root ${1:h} && own=$__borg_root && __borg_find_root $2 && [[ $own == $__borg_root ]]
} 2>/dev/null

# Whether an interpreter's arguments name a script or a module, and neither code nor a prompt.
function __borg_has_script {
  local word
  for word in ${@:2}; do
    case $word in
      (- | -i | (|[0-9\&])[\<\>]*) return 1 ;;
      (-*)
        [[ $__borg_inline == *" $1$word "* ]] && return 1
        [[ $__borg_modes == *" $1$word "* ]] && return 0 ;;
      (*) return 0 ;;
    esac
  done
  return 1
}

# Takes a folder, a program's file from there, and its words. True if it is to be observed.
function __borg_wants {
  local name=${3:t} plain=${${3:t}%%[0-9]*}
  [[ ${name#$plain} == *[^0-9.]* ]] && plain=$name
  if [[ $3 == $__borg_name ]]; then
    [[ ${4-} == (run|doctor) ]]
  elif [[ $__borg_text == ' ' || $__borg_never == *" "($name|$plain)" "* ]]; then
    return 1
  elif [[ $__borg_interpreters == *" "($name|$plain)" "* ]]; then
    __borg_has_script $plain ${@:4}
  else
    [[ $__borg_runners == *" $name "* ]] || { [[ -n $__borg_scripts && $3 == */* ]] && __borg_is_own_script $2 $1; }
  fi
}

# Code that asks where a program is must not be told of a function.
function __borg_is_looked_up {
  [[ $2 == *(which|type|whence|where|command\ -[vV])" $1"* ]]
}

function __borg_is_installed {
  # Hashing would list every folder on the PATH.
  builtin setopt local_options no_hash_cmds no_hash_dirs
  builtin whence -p -- $1 >/dev/null
}

function __borg_wrap {
  # A copy of the function may reach a shell that has none of the variables.
  functions[$1]="local +x __borg_status=\$?
    if (( \${+__borg_binary} )); then __borg_call $1 \"\$@\"; else command $1 \"\$@\"; fi"
  __borg_wrapped+=($1)
}

function __borg_unwrap {
  local name
  for name in $__borg_wrapped; do
    [[ ${functions[$name]-} == *__borg_call* ]] && builtin unfunction -- $name
  done
  __borg_wrapped=() __borg_timed=()
}

# The runners that a function of the user's names are wrapped for this line too.
function __borg_wrap_within {
  local name words=(${=functions[$1]}) runners=(${=__borg_runners})
  __borg_functions+=($1)
  [[ $__borg_text == ' ' ]] && return
  for name in ${runners:*words}; do
    (( $+functions[$name] )) || __borg_is_looked_up $name $functions[$1] || ! __borg_is_installed $name ||
      __borg_wrap $name
  done
}

# Wraps the program of one simple command of $line, which runs in $dir. False if it may do work that borg does not see.
function __borg_wrap_command {
  local name=${(Q)1} file=${(Q)1}
  [[ $name == [^/]*/* ]] && file=$dir/$name
  if [[ $name == (cd|pushd) ]]; then
    [[ ${2-} == \~* ]] && 2=$HOME${2#\~}
    [[ ${(Q)2-} == /* ]] && dir=${(Q)2} || dir+=/${(Q)2-}
  elif [[ $name == (for|case|select|function|done|fi|esac|\[\[|\(\(*) || ${2-} == '()' ]]; then
    return 0
  elif (( $+functions[$name] && ! $__borg_wrapped[(Ie)$name] )); then
    [[ $__borg_looks == *" $name "* ]] || { __borg_wrap_within $name; return 1; }
  elif [[ $name != (-*|*[^[:alnum:]_./+@-]*) ]] && __borg_wants $dir $file $name ${@:2} &&
    ! __borg_is_looked_up $name $line && [[ -z $timed || $line != *(2\>|\&\>|\>\&)* ]] &&
    # The PATH is searched only now, and only for this program. An earlier command of the line may yet change it.
    { __borg_is_installed $file || [[ $line == *(activate|PATH=)*$name* ]]; }; then
    __borg_wrap $name
    [[ -z $timed ]] || __borg_timed+=($name)
  else
    [[ $__borg_looks == *" $name "* || $__borg_look_verbs == *" ${2-} "* ]]
  fi
}

# Wraps the programs of a line whose aliases are expanded, until the next line.
function __borg_wrap_line {
  builtin emulate -L zsh
  local line=$1 dir=$PWD word timed words=()
  __borg_works=() __borg_functions=()
  __borg_unwrap
  for word in ${(z)line} ';'; do
    if [[ $word == (\;|\;\;|\&\&|\|\||\||\|\&|\&|\&\!|\&\||\(|\)|\{|\}) ]]; then
      (( $#words )) && ! __borg_wrap_command $words && __borg_works+=($words[1])
      (( $#words )) && timed=
      words=()
    elif (( $#words )) || [[ $word != ([[:alpha:]_]*=*|\!|if|then|elif|else|while|until|do|time|noglob|nocorrect) ]]; then
      words+=($word)
    elif [[ $word == time ]]; then
      timed=yes
    fi
  done
}

# Whether this call of a wrapper is to be observed after all. If so, sets BORG_NOTED.
function __borg_start_call {
  builtin emulate -L zsh
  [[ -x $__borg_binary ]] && __borg_is_installed $1 && __borg_wants $PWD $1 "$@" || return 1
  __borg_hand_over $1 $__borg_status
  (( ++__borg_calls ))
  # Up to 5.9, `time` reports nothing for a function that runs in the shell itself.
  [[ $ZSH_SUBSHELL == 0 && $ZSH_VERSION == 5.[0-9](|.*) ]] && (( $__borg_timed[(Ie)$1] )) && __borg_time=yes
  return 0
}

function __borg_call {
  local -x BORG_NOTED=
  local +x __borg_time=
  if ! __borg_start_call "$@"; then
    builtin unset BORG_NOTED
    command "$@"
    return
  fi
  # After `make &`, $! is this subshell. It cannot exec, as it may have more to do, so borg follows its death.
  if (( ZSH_SUBSHELL )) && builtin zmodload -F zsh/system p:sysparams 2>/dev/null; then
    local -x BORG_SUBSHELL=${sysparams[pid]}
  fi
  local +x __borg_words="${(j: :)${(q-)@}}"
  local +x TIMEFMT="${${TIMEFMT-}//\%J/${__borg_words//\%/%%}}"
  if [[ $1 == "$__borg_name" ]]; then shift; else set -- run -- "$@"; fi
  if [[ -n $__borg_time ]]; then time "$__borg_binary" "$@"; else "$__borg_binary" "$@"; fi
}
