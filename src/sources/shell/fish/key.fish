function __borg_insert_fix
    __borg_can_start; or return
    set -l fix (BORG_SHELL=fish $__borg_binary fix --print 2>/dev/null </dev/null); and commandline --insert -- $fix
end

# Binds Ctrl-X f, unless the user has bound that or Ctrl-X alone.
function __borg_bind_key --on-event fish_prompt
    functions -e __borg_bind_key
    set -l keys ctrl-x,f ctrl-x
    string match -q '3.*' -- $version; and set keys \cxf \cx
    for mode in default insert
        for key in $keys
            bind --user -M $mode $key 2>/dev/null | string match -qv '*__borg_insert_fix*'; and return
        end
    end
    for mode in default insert
        bind -M $mode $keys[1] __borg_insert_fix
    end
    set -g __borg_traits key
end
