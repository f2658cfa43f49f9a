# Whether an interpreter's arguments name a script or a module, and neither code nor a prompt.
function __borg_has_script
    for word in $argv[2..-1]
        if string match -qr -- '^(-i?$|[\d&]?[<>])' $word; or contains -- $argv[1]$word $__borg_inline
            return 1
        else if contains -- $argv[1]$word $__borg_modes; or not string match -q -- '-*' $word
            return 0
        end
    end
    return 1
end

# Whether a program with these arguments is to be observed.
function __borg_wants --argument-names name
    set -l plain (string replace -r '\d[\d.]*$' '' -- $name)
    if test $name = $__borg_name
        contains -- "$argv[2]" run doctor
    else if test "$__borg_text" = ' '; or contains -- $name $__borg_never; or contains -- $plain $__borg_never
        return 1
    else if contains -- $name $__borg_interpreters; or contains -- $plain $__borg_interpreters
        __borg_has_script $plain $argv[2..-1]
    else
        contains -- $name $__borg_runners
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
    set -l body (__borg_alias $name); and set -ga __borg_aliases \x1ealias\x1f$name\x1f$body
    set -l code (functions -- $name | string match -rv '^\s*(#|function )' | string collect)
    string match -qr -- $__borg_background "$code"; and set -g __borg_forks
    for inner in (string match -ar -- $__borg_commands "$code")
        set -l words (string split -n ' ' -- $inner)
        test $words[1] != $name; and __borg_wants $words; and __borg_wrap $words[1] "$code"
    end
end

function __borg_wrap_line --argument-names line
    set -e __borg_forks
    for command in (string match -ar -- $__borg_commands $line)
        set -l words (string split -n ' ' -- $command)
        contains -- $words[1] $__borg_looks; and continue
        __borg_wants $words; and __borg_wrap $words[1] $line; and continue
        functions -q -- $words[1]; and __borg_wrap_within $words[1]
        contains -- "$words[2]" $__borg_look_verbs; or set -g __borg_works yes
    end
    # fish cannot put a function in the background, whether the line asks for that or a function that it names.
    if set -q __borg_wrapped[1]; and begin; set -q __borg_forks; or string match -qr -- $__borg_background $line; end
        __borg_unwrap
        set -g __borg_works yes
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

# Each simple command of some code, from its program on.
set -g __borg_commands '(?m)(?:^|[;&|])\s*(?:(?:and|or|not|!|if|else|while|begin|time|\w+=(?:"[^"]*"|\x27[^\x27]*\x27|\S)*) +)*\K(?!(?:end|for|function|switch|case|else|begin)\b)[\w./~$][^;&|\n]*'
set -g __borg_background '(?m)(?<![&>|])&(\s|;|$)'
