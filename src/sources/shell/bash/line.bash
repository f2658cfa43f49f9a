# All this runs for every line. bash copies a function each time that it calls it, so what is rare stands apart.

# Whether the history's count shows that this line has entered it, given how far a prompt counts ahead. Before bash 5.1
# a prompt does not see the count, and another terminal's lines may add to it.
function __borg_has_entered {
  ((__borg_version >= 501 && __borg_entry && ${HISTCMD:-0} == __borg_entry + $1)) &&
    [[ ${PROMPT_COMMAND[*]-} != *'history -'[cnr]* ]] && __borg_entered=yes
}

# Sets __borg_note to the record of the current line, from its kind, end, status and background job.
function __borg_make_note {
  builtin printf -v __borg_note '\37%s' "$__borg_number" "$2" "$3" "$__borg_calls" "${__borg_dir//[[:cntrl:]]/?}" \
    "$__borg_wrapped" "$__borg_functions" "$4" "$__borg_text" "$__borg_entered" "$__borg_first" "$__borg_last"
  __borg_note=$'\36'$1$__borg_note
}

# Takes the simple command that is about to run, and the status so far. Sets __borg_program, and __borg_kind to
# `observed`, to `work` if it may do work that borg does not see, or to nothing.
function __borg_command {
  # Without the prompt's hook, each command is a line.
  [[ $__borg_placed ]] || __borg_start_line
  __borg_last=("${1:0:300}")
  if [[ ! $__borg_first ]]; then
    __borg_began=${EPOCHREALTIME-}
    __borg_first=("$__borg_last")
    [[ $__borg_placed ]] && __borg_has_entered 0
  fi
  [[ $__borg_active ]] && __borg_unwrap
  ((__borg_version < 400)) && __borg_may_be_piped "${1%% *}" && return
  __borg_kind= __borg_program=${1%% *}
  [[ $__borg_looks == *" $__borg_program "* ]] || __borg_judge "${1:0:1000}" "$2"
}

# In bash 3.2, a subshell in the trap would make the shell lose a pipeline that it has begun.
function __borg_may_be_piped {
  [[ $__borg_program && $__borg_program != cd && (! ${__borg_text[1]} || $__borg_text == *\|*) ]] &&
    __borg_works=${__borg_works:-yes} __borg_kind= __borg_program=$1
}

# Takes `A=1 B='x y'` off the start of `rest`.
function __borg_skip_assignments {
  local name
  while name=${rest%%=*}; [[ $name && $name != *[![:alnum:]_+]* ]]; do
    rest=${rest#*=}
    case $rest in \"*) rest=${rest#\"*\"} ;; \'*) rest=${rest#\'*\'} ;; \$\(*) rest=${rest#*\)} ;; esac
    rest=${rest#* }
  done
}

function __borg_judge {
  local rest="$1 " word
  [[ $__borg_program == *=* ]] && __borg_skip_assignments
  word=${rest%% *} rest=${rest#* }
  __borg_program=${word#\\}
  case $__borg_program in
    '' | for | case | select | \[\[ | \(\(*) return ;;
    "$__borg_name") __borg_wrap_own "${rest%% *}" "$2"; return ;;
    -* | *[![:alnum:]_./+@-]*) ;;
    *)
      if builtin declare -F "$__borg_program" >/dev/null; then
        __borg_wrap_within "$__borg_program" "$rest" "$1" "$2"
        rest=
      elif __borg_wants "$__borg_program" "$rest" && __borg_wrap "$__borg_program" "$1" "$2"; then
        return
      fi
      ;;
  esac
  [[ $__borg_look_verbs == *" ${rest%% *} "* && $__borg_verbless != *" $word "* ]] && return
  [[ $word != "${1%% *}" && $__borg_looks == *" $word "* ]] && return
  __borg_kind=work
  # It may be a service, which never ends.
  [[ -s ${BORG_HOME:-$__borg_store}/open-roots ]] && __borg_report_start
  __borg_works=${__borg_works:-yes}
}

# Takes the line's status.
function __borg_end_line {
  local end= job=$__borg_job tell= __borg_note
  # Of a line that was only a subshell, the trap has seen nothing here.
  [[ ! $__borg_first && $__borg_placed ]] && __borg_has_entered 1 && __borg_works=yes
  if [[ $__borg_first$__borg_entered ]]; then
    [[ $1 != 0 || ($__borg_works && -s ${BORG_HOME:-$__borg_store}/open-roots) ]] && __borg_weigh_line "$1"
    __borg_read_job
    if [[ $job == "$__borg_job" ]]; then job=; else job=$__borg_job; fi
    __borg_make_note ended "$end" "$1" "$job"
    __borg_notes[__borg_kept++ % 10]=$__borg_note
  fi
  __borg_start_line
  [[ $tell$end$__borg_stale ]] && __borg_report_end
}
