function __borg_insert_fix {
  local fix
  __borg_load
  __borg_can_start && fix=$(BORG_SHELL=bash "$__borg_binary" fix --print 2>/dev/null </dev/null) || return 0
  READLINE_LINE=${READLINE_LINE:0:READLINE_POINT}$fix${READLINE_LINE:READLINE_POINT}
  # Before bash 5 the point counts bytes.
  ((__borg_version >= 500)) || local LC_ALL=C
  READLINE_POINT=$((READLINE_POINT + ${#fix}))
}

# Binds Ctrl-X f, unless the user has bound that or Ctrl-X alone, which vi mode has as self-insert. ble.sh has a `bind` of its own.
function __borg_bind_key {
  local map bound LC_ALL=C
  ((__borg_version >= 400)) && [[ -o emacs || -o vi ]] || return 0
  bound=$'\n'$(for map in emacs vi-insert vi-command; do \bind -m "$map" -psX; done)
  [[ $bound == *$'\n"\\C-xf"'* || $bound == *$'\n"\\C-x": '[!s]* ]] && return 0
  for map in emacs vi-insert vi-command; do \bind -m "$map" -x '"\C-xf": __borg_insert_fix'; done
  __borg_traits=key
}
