function __borg_insert_fix {
  [[ -z $__borg_deferred ]] || __borg_load
  __borg_can_start && LBUFFER+=$(BORG_SHELL=zsh $__borg_binary fix --print 2>/dev/null </dev/null)
}

# Binds Ctrl-X f, unless the user has bound that or Ctrl-X alone.
function __borg_bind_key {
  local map bound
  [[ -o zle ]] || return 0
  bound=(${(f)"$(for map in emacs viins vicmd; do builtin bindkey -M $map '^Xf'; builtin bindkey -M $map '^X'; done)"})
  (( ${#${bound:#*\ (undefined-key|self-insert|__borg_insert_fix)}} )) && return 0
  builtin zle -N __borg_insert_fix
  for map in emacs viins vicmd; do builtin bindkey -M $map '^Xf' __borg_insert_fix; done
  __borg_traits=key
}
