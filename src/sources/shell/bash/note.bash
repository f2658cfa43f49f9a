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
  __borg_works= __borg_entry=${HISTCMD:-0} __borg_entered= __borg_first=('') __borg_last=('') __borg_text=('' '')
}

# Whether the history's count shows that this line has entered it, given how far a prompt counts ahead. Before bash 5.1
# a prompt does not see the count, and another terminal's lines may add to it.
function __borg_has_entered {
  ((__borg_version >= 501 && __borg_entry && ${HISTCMD:-0} == __borg_entry + $1)) &&
    [[ ${PROMPT_COMMAND[*]-} != *'history -'[cnr]* ]] && __borg_entered=yes
}

# Only the history knows the line as it was typed, and reading that takes a subshell. So it is read only for borg.
function __borg_read_line {
  [[ ${__borg_text[1]} ]] && return
  local listed
  listed=$(
    builtin alias
    builtin printf '\35'
    HISTTIMEFORMAT=$'\35' builtin history 1 || :
  )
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

# Sets BORG_NOTED for a program that is about to start, or without one for a report.
function __borg_hand_over {
  local notes __borg_note=
  if [[ $__borg_first ]]; then
    __borg_read_line
    __borg_make_note running '' "$2" ''
  fi
  builtin printf -v notes %s "${__borg_notes[@]}"
  # An environment that is too large would keep the command from starting.
  builtin printf -v BORG_NOTED '%s\36aliases\37%s%s\36shell\37bash\37%s\37%s\37%s' \
    "${notes:0:17000}" "${__borg_aliases:0:12000}" "$__borg_note" "$__borg_id" "$1" "$__borg_hides"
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
  : "$(
    builtin trap '' HUP
    __borg_hand_over '' 0
    BORG_NOTED=$BORG_NOTED "$__borg_binary" hook shell </dev/null >/dev/null 2>&1 &
  )"
}

function __borg_command {
  # Without the prompt's hook, each command is a line.
  [[ $__borg_placed ]] || __borg_start_line
  __borg_last=("${1:0:300}")
  if [[ ! $__borg_first ]]; then
    __borg_first=("$__borg_last")
    [[ $__borg_placed ]] && __borg_has_entered 0
  fi
  __borg_unwrap
  __borg_wrap_command "${1:0:1000}" && return
  # It may be a service, which never ends.
  if [[ $- == *i* && $__borg_works != told && $__borg_brief != *" ${1%% *} "* ]] && __borg_is_open "$PWD"; then
    __borg_works=told
    __borg_read_line
    __borg_report
  fi
  __borg_works=${__borg_works:-yes}
}

function __borg_end_line {
  local end= job= __borg_note
  # Of a line that was only a subshell, the trap has seen nothing here.
  [[ ! $__borg_first && $__borg_placed ]] && __borg_has_entered 1 && __borg_works=yes
  if [[ $__borg_first$__borg_entered ]]; then
    if [[ $__borg_works ]] && { __borg_is_open "$__borg_dir" || __borg_is_open "$PWD"; }; then
      end=${EPOCHREALTIME:-$(builtin command date +%s.%N 2>/dev/null || :)}
      __borg_read_line
    fi
    job=$__borg_job
    __borg_read_job
    if [[ $job == "$__borg_job" ]]; then job=; else job=$__borg_job; fi
    __borg_make_note ended "$end" "$1" "$job"
    __borg_notes[__borg_kept++ % 10]=$__borg_note
  fi
  __borg_start_line
  [[ $end ]] && __borg_report
  # Where a line that starts with a space stays out of the history, one that is missing there may be such.
  __borg_hides=
  [[ ${HISTCONTROL-} == *ignore[sb]* || ${HISTIGNORE-} == *[\ \[]* || ${HISTSIZE-} == 0 || ! -o history ]] && __borg_hides=yes
}
