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

# Whether a program with these arguments is to be observed.
function __borg_wants --argument-names name
    set -l plain
    string match -qr '^(?<plain>.*?)[\d.]*$' -- $name
    set -l either " (\Q$name\E|\Q$plain\E) "
    if test $name = $__borg_name
        contains -- "$argv[2]" run doctor
    else if test "$__borg_text" = ' '; or string match -qr -- $either $__borg_never
        return 1
    else if string match -qr -- $either $__borg_interpreters
        __borg_has_script $plain $argv[2..-1]
    else
        string match -qr -- " \Q$name\E " $__borg_runners
    end
end

function __borg_alias --argument-names name
    set -l details (functions --details --verbose -- $name)
    string replace -rf -- "^alias \Q$name\E[= ]" '' $details[5]
end

# Takes a name, and the code that runs it. Code that asks where a program is must not be told of a function.
function __borg_wrap --argument-names name code
    string match -qr -- "(type|functions)( -\S+)* \Q$name\E" $code; and return 1
    # The PATH is searched only now, and only for this program. An earlier command of the line may yet change it.
    command -q $name; or string match -qr -- "activate.*\Q$name\E" $code; or return 1
    if not functions -q $name
        echo "function $name; __borg_call \$status $name \$argv; end" | source
    else if string match -q -- "$name *" (__borg_alias $name)
        # An alias that adds flags is a function that calls the program itself, and would bypass a wrapper.
        functions $name | string replace -r "^(\s*)command \Q$name\E " "\$1__borg_call \$\$status $name " | source
    else if not contains -- $name $__borg_wrapped
        return 1
    end
    set -ga __borg_wrapped $name
end

function __borg_unwrap
    for name in $__borg_wrapped
        functions $name | string match -q "*__borg_call \$status $name \$argv*"; and functions -e $name
    end
    set -g __borg_wrapped
end

# The runners that a function of the user's names are wrapped for this line too.
function __borg_wrap_within --argument-names name
    set -ga __borg_functions $name
    set -l wanted $__borg_runners
    if set -l body (__borg_alias $name)
        set -ga __borg_aliases \x1ealias\x1f$name\x1f$body
        set wanted $wanted$__borg_interpreters
    end
    set -l code (functions -- $name | string match -rv '^\s*(#|function )' | string collect)
    string match -qr -- $__borg_background "$code"; and set -g __borg_forks
    set -l programs
    string match -qar -- $__borg_commands "$code"
    for program in $programs
        set -l plain
        string match -qr '^(?<plain>.*?)[\d.]*$' -- $program
        test $program != $name; and string match -qr -- " (\Q$program\E|\Q$plain\E) " $wanted; and __borg_wrap $program "$code"
    end
end

# A command substitution is slow, so a line that wraps nothing has none.
function __borg_wrap_line --argument-names line
    set -l programs
    set -l arguments
    set -e __borg_forks
    string match -qar -- $__borg_commands $line
    for program in $programs
        set -l words
        string match -qar -- '(?<words>\S+)' "$arguments[1]"
        set -e arguments[1]
        string match -q -- "* $program *" $__borg_looks; and continue
        __borg_wants $program $words; and __borg_wrap $program $line; and continue
        functions -q -- $program; and __borg_wrap_within $program
        string match -q -- "* $words[1] *" $__borg_look_verbs; or set -g __borg_works $program
    end
    # fish cannot put a function in the background, whether the line asks for that or a function that it names.
    if set -q __borg_wrapped[1]; and begin; set -q __borg_forks; or string match -qr -- $__borg_background $line; end
        set -g __borg_works $__borg_wrapped[1]
        __borg_unwrap
    end
end

function __borg_call
    set -l __borg_status $argv[1]
    set -e argv[1]
    # Completions and prompts run make and npm too, always in a substitution.
    if status is-command-substitution; or not test -x "$__borg_binary"; or not command -q $argv[1]
        or not __borg_wants $argv
        command $argv
        return
    end
    set -lx BORG_NOTED (__borg_hand_over $argv[1] $__borg_status | string collect)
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

# Finds the simple commands of some code.
set -g __borg_commands '(?m)(?:^|[;&|])\s*(?:(?:and|or|not|!|if|else|while|begin|time|\w+=(?:"[^"]*"|\x27[^\x27]*\x27|\S)*) +)*(?!(?:end|for|function|switch|case|else|begin)\b)(?<programs>[\w./~$][^\s;&|]*)(?<arguments>[^;&|\n]*)'
set -g __borg_background '(?m)(?<![&>|])&(\s|;|$)'
