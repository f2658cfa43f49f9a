# Whether an interpreter's arguments name a script or a module, and neither code nor a prompt.
function __borg_has_script
    for word in $argv[2..-1]
        if string match -qr -- '^(-i?$|[\d&]?[<>])' $word; or string match -q -- "* $argv[1]$word *" $__borg_inline
            return 1
        else if string match -q -- "* $argv[1]$word *" $__borg_modes; or not string match -q -- '-*' $word
            return 0
        end
    end
    return 1
end

# Whether a client's arguments give it work, and ask for no prompt.
function __borg_has_work --argument-names name
    set -l verbs $name
    set -l found 1
    set -l skip
    set -l flag
    for word in $argv[2..40]
        if set -q skip[1]
            set skip
        else if string match -qr -- '^(?<flag><|-[^=]*)' $word
            string match -qr -- " \Q$name:$flag\E " $__borg_prompting; and return 1
            string match -qr -- " \Q$name:$flag\E " $__borg_work; and set found 0
            test $flag = $word; and string match -qr -- " \Q$name:$flag\E " $__borg_valued; and set skip yes
        else if string match -qr -- '^[\w:-]+$' $word
            set verbs $verbs:$word
            string match -q -- "* $verbs *" $__borg_work; and set found 0
        else
            set verbs -
        end
    end
    return $found
end

# Whether a program with these arguments is to be observed.
function __borg_wants --argument-names name
    set -l plain
    string match -qr '^(?<plain>.*?)(-?[\d.]+)?$' -- $name
    set -l either " (\Q$name\E|\Q$plain\E) "
    if test $name = $__borg_name
        string match -q -- '*watch' "$argv[2]"; and set -g __borg_stale
        string match -q -- "* $argv[2] *" $__borg_told; and set -q argv[2]
    else if not string match -qr -- $either "$__borg_runners$__borg_interpreters$__borg_clients"
        test $name = "$__borg_missed" -a "$__borg_text" != ' '; and not string match -q '*/*' -- $name
    else if test "$__borg_text" = ' '; or string match -qr -- $either $__borg_never
        return 1
    else if string match -qr -- $either $__borg_interpreters
        __borg_has_script $plain $argv[2..-1]
    else if string match -qr -- $either $__borg_runners
        return 0
    else
        not string match -q -- "* $argv[2] *" $__borg_look_verbs; and __borg_has_work $plain $argv[2..-1]
    end
end

function __borg_has_hazard
    set --names --export | string match -qr -- '^('(string trim -- $__borg_hazards | string replace -a ' ' '|')')'
end

# Whether borg would start, and act as usual, under the variables and the limits. The last is that on open files.
function __borg_can_start
    test -x "$__borg_binary"; and not __borg_has_hazard; or return
    for floor in (string split -n ' ' -- $__borg_floors)
        set -g __borg_open_files (ulimit -S -(string sub -l 1 -- $floor) 2>/dev/null)
        test "$__borg_open_files" = unlimited; or test "0$__borg_open_files" -ge (string sub -s 2 -- $floor); or return 1
    end
end

# A file that cannot be started is left to the shell, which says why in its own words.
function __borg_is_runnable --argument-names name
    set -l file (command -s -- $name); or return
    test -r $file; or return 0
    read -l -n 2 start <$file
    test "$start" = '#!'; or return 0
    read -l line <$file
    set -l interpreter
    string match -qr '^#! ?(?<interpreter>[^ \t]*)' -- $line
    test -x "$interpreter"
end
