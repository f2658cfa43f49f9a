# Prints a function and those that it calls. Fails if they are too many to read.
function __borg_print_code {
  local code=$1 earlier IFS=$' \t\n;()|&=<>{}[]"\'`'
  builtin set -f
  while [[ $code != "${earlier-}" ]]; do
    ((${#code} < 8000)) || return 1
    earlier=$code code=
    local word names=' '
    for word in $earlier; do
      [[ $names != *" $word "* ]] && builtin declare -F -- "$word" >/dev/null && names+="$word "
    done
    # shellcheck disable=SC2086
    code=$(builtin declare -f -- $names)
  done
  builtin printf %s "$code"
} 2>/dev/null

# Whether code may change how a program starts, or ask where one is and keep the answer.
function __borg_may_notice {
  local line IFS=$'\n'
  builtin set -f
  for line in $1; do
    case " ${line//[(\`;]/ } " in
      *' ulimit '* | *' source '* | *'  . '* | *'& . '* | *' eval '* | *' hash '* | *BASH_CMDS*) return 0 ;;
      *' type '* | *' command -'[vV]*) [[ $line == *[\ \&]'> /dev/null'* ]] || return 0 ;;
    esac
  done
  return 1
}

# Prints each program that is to be observed while a function runs, and its file.
function __borg_print_within {
  local code name IFS=' '
  code=$(__borg_print_code "$1") && __borg_can_start "$code" && ! __borg_may_notice "$code" || return
  for name in $2; do
    [[ $code == *[\ \(]"$name"[[:space:]\;\)]* ]] && builtin printf '%s=' "$name" && { builtin type -P "$name" || builtin echo; }
  done
}

# The trap does not see inside a function, so the runners that it names are wrapped while it runs. One that stands in
# for a program, as `npm() { safe-chain npm "$@"; }` does, has that program or its guard wrapped.
# Takes its name, its arguments, its whole command and the status so far.
function __borg_wrap_within {
  local body name names= found IFS=' '
  [[ $__borg_functions == *" $1 "* ]] || __borg_functions+="$1 "
  __borg_wants "$1" "$2" && names="$1$__borg_guards"
  body=$(builtin declare -f "$1")
  ((${#body} < 8000)) || return
  for name in $__borg_runners; do
    [[ $name != "$1" && $body == *[\ \(]"$name"[[:space:]\;\)]* ]] && names+=" $name"
  done
  [[ $names && $3 != *'$('* ]] && __borg_can_start "$3" && __borg_read_state && __borg_has_room || return
  found=$(__borg_print_within "$1" "$names")$'\n'
  while [[ $found == *=* ]]; do
    name=${found%%=*} found=${found#*=}
    __borg_file=${found%%$'\n'*} found=${found#*$'\n'}
    __borg_hash "$name"
  done
  ((${#__borg_hashed[@]} > 1)) && __borg_export '*' "$4" shared
}
