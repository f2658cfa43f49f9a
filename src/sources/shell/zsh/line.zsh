# zsh has no hook between the commands of a line, so the whole line is judged before it runs. The functions here share
# the locals of __borg_wrap_line:
#   wanted   each program that is to be observed, and its file if that is known now
#   refused  programs that must run bare throughout
#   late     programs after a command that may change the shell, of which only a function can judge
#   curious  programs that need the status of the step before them
#   alone    where a function would not show: `last` at the line's end, or `forked` in a process of its own

# Takes a function. Sets $code to it and those that it calls, unless they are too many to read.
function __borg_read_code {
  local name names=($1) n=0
  while (( ++n <= $#names )); do
    code+=$functions[$names[n]]$'\n'
    (( $#code < 8000 )) || return 1
    for name in ${(u)=functions[$names[n]]//[^[:alnum:]_.:-]/ }; do
      (( $+functions[$name] && ! $names[(Ie)$name] )) && names+=($name)
    done
  done
  return 0
}

# The runners that a function of the user's names are wrapped for this line too. One that stands in for a program, as
# `npm() { safe-chain npm "$@" }` does, has that program or its guard wrapped.
function __borg_judge_function {
  local name code words names=(${=__borg_runners})
  __borg_functions+=($1)
  [[ $__borg_text != ' ' && -z $unsettled ]] && (( $#functions[$1] < 8000 )) || return 1
  words=(${=functions[$1]})
  names=(${${names:*words}:#$1})
  __borg_wants $dir $1 "$@" && names+=($1 ${=__borg_guards})
  (( $#names )) && __borg_read_code $1 && __borg_can_start $code && ! __borg_is_looked_up '' $code &&
    [[ " $code" != *[[:space:]\(](ulimit|limit|source|eval|rehash)\ * && $'\n'$code != *[$'\n\t&'](|\ ).\ * ]] || return 1
  words=(${=code})
  for name in ${names:*words}; do wanted[$name]=${name:c}; done
}

# Takes the words of one simple command, which runs in $dir and is followed by $word.
function __borg_judge_command {
  local name=${(Q)1} file=${(Q)1} kind=
  [[ $name == [^/]*/* ]] && file=$dir/$name
  if [[ $name == (for|foreach|select|repeat) ]]; then
    loops=yes
    return
  elif [[ $name == (case|function|done|end|fi|esac|\[\[|\(\(*) || ${2-} == '()' ]]; then
    return
  fi
  if [[ $name == (cd|pushd) ]]; then
    [[ ${2-} == \~* ]] && 2=$HOME${2#\~}
    [[ ${(Q)2-} == /* ]] && dir=${(Q)2} || dir+=/${(Q)2-}
    (( $+functions[chpwd] + $#chpwd_functions + $+functions[$name] )) && unsettled=yes
  elif [[ $name == $__borg_name ]]; then
    [[ ${2-} == *watch ]] && __borg_stale=yes
    [[ ${2-} == run ]] && kind=observed
    [[ $__borg_told == *" ${2-} "* ]] && told=yes
  elif (( $+functions[$name] )); then
    [[ $__borg_looks == *" $name "* ]] || { kind=work; __borg_judge_function $name ${@:2}; shared=yes unsettled=yes; }
  elif [[ $name != (-*|*[^[:alnum:]_./+@-]*) ]] && __borg_wants $dir $file $name ${@:2}; then
    kind=observed
    # An earlier command of the line may install it, or change the folder that the PATH starts from.
    if [[ $name == */* ]]; then wanted[$name]=$file; else wanted[$name]=${name:c}; fi
    (( ! count || ${+late[$name]} )) || [[ $name == */* || -z ${path:#/*} ]] || late[$name]=yes
    [[ -z $unsettled$sets_path ]] || late[$name]=yes
    if [[ $word == (\||\|\&|\&|\&\!|\&\|) ]]; then
      alone[$name]=forked
    elif [[ -z $loops$timed && ${#${rest:#(\;|\)|\}|fi)}} == 0 ]]; then
      alone[$name]=last
    fi
  else
    [[ $__borg_looks == *" $name "* || ( $__borg_look_verbs == *" ${2-} "* && $__borg_verbless != *" $name "* ) ]] || kind=work
    [[ $name == (source|.|eval|hash|rehash|unhash|ulimit|limit|trap) || "$*" == (export|typeset|unset)*(PATH|path)* ]] && unsettled=yes
    # `git add . && git commit` may start borg twice, but a prompt must stay bare.
    [[ $__borg_brief == *" $name "* ]] || refused+=($name)
  fi
  (( seen[(Ie)$name] )) && repeated+=($name)
  seen+=($name)
  [[ $name == cd ]] || (( ++count ))
  [[ $kind == observed || $name == (cd|$__borg_name) ]] || shared=yes
  __borg_program=$name __borg_kind=$kind
  [[ $kind == work ]] && __borg_works+=($name)
  [[ $kind == observed && -n $after_step ]] && curious+=($name)
  # Only a function is told whether `./gen.sh; make` got past a step that failed.
  [[ $word == \; && ( $kind == work || $name == */* ) ]] && (( $#rest > 1 )) && __borg_is_open $PWD && after_step=yes
}

# Wraps the programs of a line whose aliases are expanded, until the next line.
function __borg_wrap_line {
  __borg_works=() __borg_functions=() __borg_program=${1%% *} __borg_kind=
  (( $#__borg_wrapped + $#__borg_exported )) && __borg_unwrap
  # Most lines are one command that is on no list.
  if [[ $1 != *[^[:alnum:]\ _.,:/*~\'\"-]* && $__borg_program != *[^a-z_-]* ]] && (( ! $+functions[$__borg_program] && ! $reswords[(Ie)$__borg_program] )) &&
    [[ "$__borg_runners$__borg_interpreters $__borg_name $__borg_missed noglob nocorrect " != *" $__borg_program "* ]]; then
    local verb=${${1#* }%% *}
    [[ $__borg_looks == *" $__borg_program "* ]] && return
    [[ $__borg_look_verbs == *" $verb "* && $__borg_verbless != *" $__borg_program "* ]] && return
    [[ $__borg_clients == *" $__borg_program "* ]] || { __borg_works=($__borg_program) __borg_kind=work; return; }
  fi
  local line=$1 dir=$PWD word words=() rest=(${(z)1} ';') seen=() refused=() repeated=() curious=() count=0
  local timed loops sets_path unsettled after_step shared told
  local -A wanted late alone
  for word in $rest; do
    if [[ $word == (\;|\;\;|\&\&|\|\||\||\|\&|\&|\&\!|\&\||\(|\)|\{|\}) ]]; then
      if (( $#words )); then
        rest=($rest[$#words+1,-1])
        __borg_judge_command $words
        timed=
      elif [[ -n $sets_path ]]; then
        unsettled=yes
      fi
      builtin shift rest
      words=() sets_path=
    elif (( $#words )) || [[ $word != ([[:alpha:]_]*=*|\!|if|then|elif|else|while|until|do|time|noglob|nocorrect) ]]; then
      words+=($word)
    else
      builtin shift rest
      case $word in
        (time) timed=yes ;;
        (while | until) loops=yes ;;
        ((PATH|path)(|+)=*) sets_path=yes ;;
      esac
    fi
  done
  # After `./gen.sh && depotctl`, the status may be either's.
  (( count > 1 )) && [[ $__borg_kind == work ]] && __borg_program=
  (( $#wanted )) || [[ -n $told ]] || return 0
  [[ $line == *(\$\(|\`|[\<\>=]\()* ]] && shared=yes
  __borg_wrap_wanted
}
