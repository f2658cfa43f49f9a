# Sets __borg_root to the root of the git worktree or Jujutsu workspace that a folder lies in.
function __borg_find_root {
  __borg_root=${1:A}
  until [[ -e $__borg_root/.git || -e $__borg_root/.jj/repo ]]; do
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

# Whether a client's arguments give it work, and ask for no prompt.
function __borg_has_work {
  local word verbs=$1 found=1 skip=
  for word in ${@:2:40}; do
    if [[ -n $skip ]]; then
      skip=
    elif [[ $word == [-\<]* ]]; then
      [[ $__borg_prompting == *" $1:$word "* ]] && return 1
      [[ $__borg_work == *" $1:${word%%=*} "* ]] && found=0
      [[ $__borg_valued == *" $1:$word "* ]] && skip=yes
    else
      [[ $__borg_work == *" $verbs:$word "* ]] && found=0
      verbs+=:$word
    fi
  done
  return found
}

# Takes a folder, a program's file from there, and its words. True if it is to be observed.
function __borg_wants {
  local name=${3:t} plain=${${3:t}%%[0-9]*}
  [[ ${name#$plain} == *[^0-9.]* ]] && plain=$name
  plain=${plain%-}
  if [[ $__borg_text == ' ' || $__borg_never == *" "($name|$plain)" "* ]]; then
    return 1
  elif [[ $__borg_interpreters == *" "($name|$plain)" "* ]]; then
    __borg_has_script $plain ${@:4}
  elif [[ $__borg_runners == *" "($name|$plain)" "* ]]; then
    return 0
  elif [[ $__borg_clients == *" $plain "* ]]; then
    __borg_has_work $plain ${@:4}
  else
    [[ $3 == $__borg_missed ]] || { [[ -n $__borg_scripts && $3 == */* ]] && __borg_is_own_script $2 $1; }
  fi
}

# Whether borg would start, and act as usual, under the variables that are set or that some code names.
function __borg_can_start {
  local start named=" ${1-} ${(k)parameters[(I)(BUN|LD|DYLD|MIMALLOC)_*]}"
  for start in ${=__borg_hazards}; do [[ $named == *[^[:alnum:]_]$start* ]] && return 1; done
  [[ -x $__borg_binary ]]
}

# Whether the limits leave room for borg. The last is that on open files.
function __borg_has_room {
  local floor limits
  limits=(${(f)"$(for floor in ${=__borg_floors}; do builtin ulimit -S -$floor[1] || builtin print 0; done; builtin trap)"})
  for floor in ${=__borg_floors}; do
    __borg_open_files=${limits[1]-0}
    builtin shift limits
    [[ $__borg_open_files == unlimited ]] || (( __borg_open_files >= ${floor#?} )) || return 1
  done
  [[ $limits != *"'' PIPE"* ]]
} 2>/dev/null

# A file that cannot be started is left to the shell, which says why in its own words.
function __borg_is_runnable {
  local line
  [[ -f $1 && -x $1 ]] || return 1
  builtin read -ru0 -k2 line <$1 && [[ $line == '#!' ]] || return 0
  builtin read -r line <$1
  [[ -x ${${${line#??}# }%%[[:blank:]]*} ]]
} 2>/dev/null

# Whether code may ask where a program is, and keep the answer. Takes the program, or nothing for any.
function __borg_is_looked_up {
  local part
  [[ -n $1 && $2 == *(\ =|commands\[)$1* ]] && return 0
  for part in ${(f)2}; do
    [[ " $part" == *[^[:alnum:]_-](which|type|whence|where|hash|command\ -[vV])" "*$1* && $part != *[\ \&]'> /dev/null'* ]] &&
      return 0
  done
  return 1
}
