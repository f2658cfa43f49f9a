# Takes the status of a line that has failed. borg hears of a program that did not start, and of one that it does not
# observe when that fails for the second time.
function __borg_mind_failure --argument-names code
    if test $__borg_calls != 0
        contains -- $__borg_name $__borg_wrapped; and not string match -qr -- ' run ' $__borg_text; or set -g __borg_unseen
    else if contains -- $code 126 127; and not __borg_is_runnable "$__borg_program"
        set -g __borg_unseen
        set -g __borg_retry
        # Once it starts, that must be seen.
        set -g __borg_missed $__borg_program
        return 0
    else if set -q __borg_program[1]; and not string match -q -- "* $code *" $__borg_stops
        set -g __borg_unseen $__borg_program
        test "$__borg_text" = ' '; and set -g __borg_unseen -
        string match -q -- "* $__borg_unseen *" $__borg_brief; or contains -- $__borg_unseen $__borg_twice; and return 1
        contains -- $__borg_unseen $__borg_once; and set -ga __borg_twice $__borg_unseen; and return 0
        set -ga __borg_once $__borg_unseen
    end
    return 1
end
