# Only installed programs get a function, so that `type -q` keeps telling the truth.
function __borg_wrap --argument-names name
    if not functions -q $name
        echo "function $name; __borg_call \$status $name \$argv; end" | source
    else if string match -q -- "$name *" (__borg_alias $name)
        # An alias that adds flags is a function that calls the program itself, and would bypass a wrapper.
        functions $name | string replace -r "^(\s*)command \Q$name\E " "\$1__borg_call \$\$status $name " | source
    else
        return
    end
    contains -- $name $__borg_wrapped; or set -ga __borg_wrapped $name
end

function __borg_unwrap --argument-names name
    set -l at (contains -i -- $name $__borg_wrapped); or return 0
    set -e __borg_wrapped[$at]
    functions $name | string match -q "*__borg_call \$status $name \$argv*"; and functions -e $name
end

function __borg_unwrap_all
    for name in $__borg_wrapped
        __borg_unwrap $name
    end
end

function __borg_alias --argument-names name
    functions -q -- $name; or return
    set -l details (functions --details --verbose -- $name)
    string replace -rf -- "^alias \Q$name\E[= ]" '' $details[5]
end

function __borg_follow_path --on-variable PATH
    for name in $__borg_programs
        if not command -q $name
            contains -- $name $__borg_wrapped; and __borg_unwrap $name
        else if not contains -- $name $__borg_wrapped
            __borg_wrap $name
        end
    end
end

function __borg_call
    set -l __borg_status $argv[1]
    set -e argv[1]
    # Completions and prompts run make and npm too, always in a substitution.
    if status is-command-substitution; or not test -x $__borg_binary; or not command -q $argv[1]
        or begin; contains -- $argv[1] $__borg_name; and not contains -- "$argv[2]" run; end
        command $argv
        return
    end
    set -l __borg_this (string join \x1f -- call fish "$__borg_wrapped" $argv[1] $__borg_status \
        $__borg_calls "$__borg_dir" "$__borg_line" | string collect)
    # An environment that is too large would keep the command from starting.
    set -lx BORG_NOTED (string sub --start -20000 -- "$__borg_notes"\x1e$__borg_this | string collect)
    set -g __borg_calls (math $__borg_calls + 1)
    if test $argv[1] = $__borg_name
        __borg_start $__borg_binary $argv[2..-1]
    else
        __borg_start $__borg_binary run -- $argv
    end
end

# Through eval, `jobs` shows the command and Ctrl-C returns here. But eval holds back what goes into a pipe.
function __borg_start
    if not status is-interactive; or not test -t 1; or not test -t 2
        command $argv
        return
    end
    eval command (string escape -- $argv)
    set -l __borg_status $status
    # Ctrl-C in a function does not cancel the rest of the line, as it does in a program.
    test $__borg_status = 130; and command kill -INT $fish_pid
    return $__borg_status
end

# fish cannot put a function in the background, whether the line asks for that or a function that it names.
function __borg_has_background --argument-names line
    set -l code $line
    for name in (string match -ar '(?<![^\s;&|])\w[\w.+-]*(?![^\s;&|])' -- "$line")
        functions -q -- $name; and set -a code (functions -- $name | string match -rv '^\s*(#|function )')
    end
    string match -qr '(?<![&>|])&(\s|;|$)' -- $code
end

function __borg_preexec --on-event fish_preexec --argument-names line
    set -g __borg_calls 0
    set -g __borg_dir $PWD
    set -g __borg_line $line
    if string match -qr '(?s)^ |^.{1001}' -- $line; or string match -qr '[[:cntrl:]]' -- $PWD
        set -g __borg_dir ''
        set -g __borg_line ''
    end
    for name in (string match -ar '(?<![^\s;&|])\w[\w.+-]*(?![^\s;&|])' -- "$__borg_line")
        # It may have been installed or aliased since.
        contains -- $name $__borg_programs; and command -q $name; and __borg_wrap $name
        set -l body (__borg_alias $name); and set -ga __borg_notes \x1ealias\x1f$name\x1f$body\x1e
    end
    if __borg_has_background $line
        __borg_unwrap_all
        set -g __borg_paused
    end
end

# fish has no clock of its own, but its history knows in which second a line started.
function __borg_postexec --on-event fish_postexec
    set -l code $status
    set -l started (builtin history search --max 1 --show-time='%s%n')
    set -l ended ''
    string match -qr '^\d+$' -- "$started[1]"; and set ended (math --scale 0 "$started[1] + 0$CMD_DURATION / 1000")
    set -ga __borg_notes \x1eline\x1f$ended\x1f$code\x1f$__borg_calls\x1f$__borg_dir\x1f$__borg_line\x1e
    set -q __borg_notes[41]; and set -g __borg_notes $__borg_notes[-40..-1]
    set -g __borg_line ''
    if set -q __borg_paused
        set -e __borg_paused
        __borg_follow_path
    end
end

__borg_unwrap_all
set -g __borg_calls 0
set -g __borg_dir ''
set -g __borg_line ''
__borg_follow_path
