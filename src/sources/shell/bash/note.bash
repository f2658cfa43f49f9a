# Sets __borg_job to $!. Before bash 5, not even a default keeps `set -u` from objecting when there is none.
function __borg_read_job {
  local options=$-
  builtin set +u
  __borg_job=$!
  [[ $options != *u* ]] || builtin set -u
}

# What holds typed text is an array, which even `set -a` does not export.
function __borg_start_line {
  __borg_number=$((__borg_number + 1)) __borg_dir=$PWD __borg_calls=0 __borg_wrapped=' ' __borg_functions=' '
  __borg_works= __borg_program= __borg_kind= __borg_entry=${HISTCMD:-0} __borg_entered= __borg_first=('') __borg_last=('') __borg_text=('' '')
}

# Whether the history's count shows that this line has entered it, given how far a prompt counts ahead. Before bash 5.1
# a prompt does not see the count, and another terminal's lines may add to it.
function __borg_has_entered {
  ((__borg_version >= 501 && __borg_entry && ${HISTCMD:-0} == __borg_entry + $1)) &&
    [[ ${PROMPT_COMMAND[*]-} != *'history -'[cnr]* ]] && __borg_entered=yes
}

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

# Sets __borg_note to the record of the current line, from its kind, end, status and background job.
function __borg_make_note {
  builtin printf -v __borg_note '\37%s' "$__borg_number" "$2" "$3" "$__borg_calls" "${__borg_dir//[[:cntrl:]]/?}" \
    "$__borg_wrapped" "$__borg_functions" "$4" "$__borg_text" "$__borg_entered" "$__borg_first" "$__borg_last"
  __borg_note=$'\36'$1$__borg_note
}

# Sets BORG_NOTED for a program that is about to start, or without one for a report. If other programs will get it too,
# it holds only their own line, and the earlier ones are reported first.
function __borg_hand_over {
  local notes= aliases= __borg_note=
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
    "${notes:0:17000}" "$aliases" "$__borg_note" "$__borg_id" "$1" "$__borg_hides" "$__borg_traits" "$__borg_unseen"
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

# The same, waited for. With `failed`, borg may have something to say of the last line.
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

# Takes the simple command that is about to run, and the status so far.
function __borg_command {
  # Without the prompt's hook, each command is a line.
  [[ $__borg_placed ]] || __borg_start_line
  local earlier=${__borg_last%% *}
  __borg_last=("${1:0:300}")
  if [[ ! $__borg_first ]]; then
    __borg_first=("$__borg_last")
    [[ $__borg_placed ]] && __borg_has_entered 0
  fi
  __borg_unwrap
  # In bash 3.2, a subshell in the trap would make the shell lose a pipeline that it has begun.
  if ((__borg_version < 400)) && [[ $earlier && $earlier != cd && (! ${__borg_text[1]} || $__borg_text == *\|*) ]]; then
    __borg_works=${__borg_works:-yes} __borg_kind=
    return
  fi
  __borg_wrap_command "${1:0:1000}" "$2"
  [[ $__borg_kind == work ]] || return 0
  # It may be a service, which never ends.
  if [[ $- == *i* && $__borg_works != told && $__borg_brief != *" ${1%% *} "* ]] && __borg_is_open "$PWD"; then
    __borg_works=told
    __borg_read_state
    __borg_report
  fi
  __borg_works=${__borg_works:-yes}
}

function __borg_end_line {
  local end= job= tell= __borg_note
  # Of a line that was only a subshell, the trap has seen nothing here.
  [[ ! $__borg_first && $__borg_placed ]] && __borg_has_entered 1 && __borg_works=yes
  if [[ $__borg_first$__borg_entered ]]; then
    if [[ $__borg_works ]] && { __borg_is_open "$__borg_dir" || __borg_is_open "$PWD"; }; then
      end=${EPOCHREALTIME:-$(builtin command date +%s.%N 2>/dev/null || :)}
      __borg_unsent=yes
    fi
    (($1)) && [[ $__borg_first ]] && __borg_mind_failure "$1" && tell=yes
    [[ $end$tell ]] && __borg_read_state
    job=$__borg_job
    __borg_read_job
    if [[ $job == "$__borg_job" ]]; then job=; else job=$__borg_job; fi
    __borg_make_note ended "$end" "$1" "$job"
    __borg_notes[__borg_kept++ % 10]=$__borg_note
  fi
  __borg_start_line
  if [[ $tell ]]; then __borg_report_now failed; elif [[ $end ]]; then __borg_report; fi
  # `borg watch` has changed the lists.
  [[ $__borg_stale ]] && __borg_stale= && __borg_can_start && builtin eval "$("$__borg_binary" init --lists bash)"
  # Where a line that starts with a space stays out of the history, one that is missing there may be such.
  __borg_hides=
  [[ ${HISTCONTROL-} == *ignore[sb]* || ${HISTIGNORE-} == *[\ \[]* || ${HISTSIZE-} == 0 || ! -o history ]] && __borg_hides=yes
}
