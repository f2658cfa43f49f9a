# Sets __borg_root to the root of the git worktree or Jujutsu workspace that a folder lies in.
function __borg_find_root {
  __borg_root=$1
  until [[ -e $__borg_root/.git || -e $__borg_root/.jj/repo ]]; do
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

# Whether a client's arguments give it work, and ask for no prompt.
function __borg_has_work {
  local rest="${2:0:300} " word verbs=$1 found=1
  while [[ $rest ]]; do
    word=${rest%% *} rest=${rest#* }
    case $word in
      '') ;;
      [-\<]*)
        [[ $__borg_prompting == *" $1:$word "* ]] && return 1
        [[ $__borg_work == *" $1:${word%%=*} "* ]] && found=0
        [[ $__borg_valued == *" $1:$word "* ]] && rest=${rest#* }
        ;;
      *)
        [[ $__borg_work == *" $verbs:$word "* ]] && found=0
        verbs+=:$word
        ;;
    esac
  done
  return "$found"
}

# Whether a program is to be observed. Its arguments come as one string. Most programs are on no list.
function __borg_wants {
  [[ $1 == *[/0-9]* || $1 == "$__borg_missed" ]] && { __borg_is_wanted "$@"; return; }
  if [[ $__borg_clients == *" $1 "* && $__borg_runners != *" $1 "* ]]; then
    [[ $__borg_look_verbs != *" ${2%% *} "* ]] && __borg_has_work "$@"
  else
    [[ $__borg_runners$__borg_interpreters == *" $1 "* ]] && __borg_is_wanted "$@"
  fi
}

function __borg_is_wanted {
  local name=${1##*/} plain
  plain=${name%%[0-9]*}
  [[ ${name#"$plain"} == *[!0-9.]* ]] && plain=$name
  plain=${plain%-}
  if [[ $__borg_never == *" $name "* || $__borg_never == *" $plain "* ]]; then
    return 1
  elif [[ $__borg_interpreters == *" $name "* || $__borg_interpreters == *" $plain "* ]]; then
    __borg_has_script "$plain" "$2"
  elif [[ $__borg_runners == *" $name "* || $__borg_runners == *" $plain "* ]]; then
    return 0
  elif [[ $__borg_clients == *" $plain "* ]]; then
    __borg_has_work "$plain" "$2"
  else
    [[ $1 == "$__borg_missed" ]] || { [[ $__borg_scripts ]] && __borg_is_own_script "$1"; }
  fi
}

# Whether borg would start, and act as usual, under the variables that are set or that some code names.
function __borg_can_start {
  local start IFS=' '
  local named=" ${1-} ${!BUN_*} ${!LD_*} ${!DYLD_*} ${!MIMALLOC_*}"
  # Bun would open a descriptor that is closed.
  [[ $named == *[\<\>]'&-'* ]] && return 1
  for start in $__borg_hazards; do [[ $named == *[![:alnum:]_]"$start"* ]] && return 1; done
  [[ -x $__borg_binary ]]
}

# Whether the limits that were last read leave room for borg. The last is that on open files.
function __borg_has_room {
  local floor limits=$__borg_limits IFS=' '
  for floor in $__borg_floors; do
    __borg_open_files=${limits%%$'\n'*} limits=${limits#*$'\n'}
    [[ $__borg_open_files == unlimited ]] || ((__borg_open_files >= ${floor#?})) || return 1
  done
  # Bun would not pass on that SIGPIPE is ignored.
  [[ $limits != *"'' SIGPIPE"* ]]
}

# A file that cannot be started is left to the shell, which says why in its own words.
function __borg_is_runnable {
  local line=
  [[ -f $1 && -x $1 ]] || return 1
  LC_ALL=C builtin read -rn200 line <"$1"
  [[ $line == '#!'* ]] || return 0
  line=${line#??}
  line=${line# }
  [[ -x ${line%%[[:blank:]]*} ]]
} 2>/dev/null
