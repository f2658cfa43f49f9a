function __borg_alias --argument-names name
    set -l details (functions --details --verbose -- $name)
    string replace -rf -- "^alias \Q$name\E[= ]" '' $details[5]
end

# Takes a name, and the code that runs it. Code that asks where a program is must not be told of a function.
function __borg_wrap --argument-names name code
    string match -qr -- "(type|functions)( -\S+)* \Q$name\E" $code; and return 1
    # The PATH is searched only now, and only for this program. An earlier command of the line may yet change it.
    __borg_is_runnable $name; or string match -qr -- "activate.*\Q$name\E" $code; or return 1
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
    set -l code (functions -- $name | string match -rv '^\s*(#|function )' | string collect)
    # One that stands in for a program, as safe-chain's `npm` does, has its guard wrapped, and the `env` before that.
    if __borg_wants $argv
        for guard in (string split -n ' ' -- $__borg_guards)
            string match -qir -- (string replace -a - '.?' $guard) "$code"; and __borg_wrap $guard "$code"; and __borg_wrap env ''
        end
    end
    if set -l body (__borg_alias $name)
        set -ga __borg_aliases \x1ealias\x1f$name\x1f$body
        set wanted $wanted$__borg_interpreters$__borg_clients
    end
    string match -qr -- $__borg_shows "$code"; and set -g __borg_forks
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
    set -g __borg_program
    set -l name
    set -l verb
    # Most lines are one command that is on no list.
    if string match -qr -- '^(?!(?:and|or|not|if|while|begin|time) )(?<name>[a-z][a-z_-]*)(?: (?<verb>[\w.:/-]*)[\w .,:/-]*)?$' $line
        string match -q -- "* $name *" $__borg_looks; and return
        if not functions -q -- $name
            and not string match -q -- "* $name *" "$__borg_runners$__borg_interpreters$__borg_name $__borg_missed "
            string match -q -- "* $verb *" $__borg_look_verbs; and not string match -q -- "* $name *" $__borg_verbless; and return
            if not string match -q -- "* $name *" $__borg_clients
                set -g __borg_works $name
                set -g __borg_program $name
                return
            end
        end
    end
    set -l programs
    set -l arguments
    set -e __borg_forks
    string match -qar -- $__borg_commands $line
    for program in $programs
        set -l words
        string match -qar -- '(?<words>\S+)' "$arguments[1]"
        set -e arguments[1]
        set __borg_program
        string match -q -- "* $program *" $__borg_looks; and continue
        __borg_wants $program $words; and __borg_wrap $program $line; and continue
        functions -q -- $program; and __borg_wrap_within $program $words
        test $program = $__borg_name; and continue
        string match -q -- "* $words[1] *" $__borg_look_verbs; and not string match -q -- "* $program *" $__borg_verbless; and continue
        set -g __borg_works $program
        set __borg_program $program
    end
    if set -q __borg_wrapped[1]; and begin; set -q __borg_forks; or string match -qr -- $__borg_shows $line; end
        set -g __borg_works $__borg_wrapped[1]
        __borg_unwrap
    end
end

# Finds the simple commands of some code.
set -g __borg_commands '(?m)(?:^|[;&|])\s*(?:(?:and|or|not|!|if|else|while|begin|time|\w+=(?:"[^"]*"|\x27[^\x27]*\x27|\S)*) +)*(?!(?:end|for|function|switch|case|else|begin)\b)(?<programs>[\w./~$][^\s;&|]*)(?<arguments>[^;&|\n]*)'
# Finds what would show a function, outside quotes: fish puts none in the background, and holds back its output in a
# pipeline. Bun would open a descriptor that is closed.
set -g __borg_shows '(?m)(?:\x27[^\x27\n]*\x27|"(?:[^"\x5c\n$]|\x5c.)*"|\|\|)(*SKIP)(*FAIL)|\||(?<![&>|])&(\s|;|$)|[<>]&-'
