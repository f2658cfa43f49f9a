# Reads what takes a subshell, and so is read only for borg: the limits, a program's file, the aliases, and the line as
# it was typed, which only the history knows.
# shellcheck disable=SC2120
function __borg_read_state {
  local listed
  listed=$(
    IFS=' '
    for floor in $__borg_floors; do builtin ulimit -S "-${floor:0:1}" || builtin echo 0; done
    builtin trap -p PIPE
    builtin printf '\35'
    [[ ! ${1-} ]] || builtin type -P -- "$1" || :
    builtin printf '\35'
    builtin alias
    builtin printf '\35'
    HISTTIMEFORMAT=$'\35' builtin history 1 || :
  )
  __borg_limits=${listed%%$'\35'*} listed=${listed#*$'\35'}
  __borg_file=${listed%%$'\35'*} listed=${listed#*$'\35'}
  __borg_file=${__borg_file%$'\n'}
  [[ ${__borg_text[1]} ]] && return
  __borg_aliases=("${listed%%$'\35'*}")
  listed=${listed:${#__borg_aliases}:1100}
  __borg_text=("${listed##*$'\35'}" read)
}

# Sets BORG_NOTED for a program that is about to start, or without one for a report. If other programs will get it too,
# it holds only their own line, and the earlier ones are reported first.
function __borg_hand_over {
  local notes= aliases= hides= __borg_note=
  # Where a line that starts with a space stays out of the history, one that is missing there may be such.
  [[ ${HISTCONTROL-} == *ignore[sb]* || ${HISTIGNORE-} == *[\ \[]* || ${HISTSIZE-} == 0 || ! -o history ]] && hides=yes
  if [[ ${3-} ]]; then
    [[ $__borg_unsent ]] && __borg_is_open "$PWD" && __borg_report_earlier
  else
    builtin printf -v notes %s "${__borg_notes[@]}"
    aliases=${__borg_aliases:0:12000}
  fi
  [[ ! $1 ]] || __borg_unsent=
  [[ ! $__borg_first ]] || __borg_make_note running '' "$2" ''
  # An environment that is too large would keep the command from starting.
  builtin printf -v BORG_NOTED '%s\36aliases\37%s%s\36shell\37bash\37%s\37%s\37%s\37%s\37%s' \
    "${notes:0:17000}" "$aliases" "$__borg_note" "$__borg_id" "$1" "$hides" "$__borg_traits" "$__borg_unseen"
}

# Whether a failure is open in a folder's worktree.
function __borg_is_open {
  local list=${BORG_HOME:-$__borg_store}/open-roots root own=
  [[ -s $list && -r $list && -x $__borg_binary ]] || return
  __borg_find_root "$1" && own=$__borg_root
  while IFS= builtin read -r root; do
    [[ ${own:-$1} -ef $root || ( ! $own && $1 == "$root"/* ) ]] && return
  done <"$list"
  return 1
}

# Tells other terminals of this one's work. The shell does not wait for it, and `$!` stays as it is.
function __borg_report {
  __borg_can_start && __borg_has_room && : "$(
    builtin trap '' HUP
    __borg_hand_over '' 0
    BORG_NOTED=$BORG_NOTED "$__borg_binary" hook shell </dev/null >/dev/null 2>&1 &
  )"
}

# The same, waited for. Takes a word on the last line, if borg may have something to say of it.
function __borg_report_now {
  __borg_can_start && __borg_has_room && : "$(
    __borg_traits+=" $1"
    __borg_hand_over '' 0
    [[ $1 ]] && builtin true >/dev/tty && exec 2>/dev/tty
    BORG_NOTED=$BORG_NOTED "$__borg_binary" hook shell </dev/null
  )"
}

function __borg_report_earlier {
  local __borg_first=
  __borg_report_now ''
}

function __borg_report_start {
  [[ $- == *i* && $__borg_works != told && $__borg_brief != *" $__borg_program "* ]] && __borg_is_open "$PWD" || return
  __borg_works=told
  __borg_read_state
  __borg_report
}

# Takes a line's status. Sets `end` if the line may be a step, and `tell` if the shell is to wait while borg hears of it.
function __borg_weigh_line {
  if [[ $__borg_works ]] && { __borg_is_open "$__borg_dir" || __borg_is_open "$PWD"; }; then
    end=${EPOCHREALTIME:-$(builtin command date +%s.%N 2>/dev/null || :)}@$__borg_began
    __borg_unsent=yes
  fi
  (($1)) && [[ $__borg_first ]] && __borg_mind_failure "$1" && tell=failed
  [[ $end && $1$__borg_calls == 00 && $__borg_number == "$__borg_retry" ]] && tell=retried
  [[ $end$tell ]] && __borg_read_state
}

function __borg_report_end {
  if [[ $tell ]]; then __borg_report_now "$tell"; elif [[ $end ]]; then __borg_report; fi
  # `borg watch` has changed the lists.
  [[ $__borg_stale ]] && __borg_stale= && __borg_can_start && builtin eval "$("$__borg_binary" init --lists bash)"
}
