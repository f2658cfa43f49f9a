# Before bash 4.2 a trap leaves its own PIPESTATUS behind, so the trap ends in a pipeline with the statuses that it found.

function __borg_return { return "$1"; }

# Sets __borg_again to those statuses. Several take processes, so they come back only for a command that may read them.
function __borg_plan_statuses {
  local IFS=' '
  # shellcheck disable=SC2206
  __borg_again=($__borg_statuses)
  __borg_statuses=
  # Under `extdebug`, the trap's status decides whether the command runs.
  if builtin shopt -q extdebug; then
    __borg_again=()
  elif ((${#__borg_again[@]} > 1)) && [[ $BASH_COMMAND != *PIPESTATUS* ]]; then
    __borg_is_of_prompt "${BASH_COMMAND:0:300}" || __borg_again=()
  fi
}

# Puts the code of a trap, which is in `code`, between the saving and the restoring. An eval would set PIPESTATUS itself.
function __borg_keep_statuses {
  local n pipeline='(exit ${__borg_again[0]})' cases='1) ! __borg_return ${__borg_again[0]} "$_" ;;'
  for n in 1 2 3 4 5 6 7; do
    pipeline+=" | (exit \${__borg_again[$n]})"
    cases+=" $((n + 1))) ! $pipeline ;;"
  done
  code="case \${__borg_statuses:=\${PIPESTATUS[@]}} in *) $code ;; esac
    { __borg_plan_statuses \"\$_\"; case \${#__borg_again[@]} in $cases esac; } 2>/dev/null"
}
