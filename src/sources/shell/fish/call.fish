function __borg_is_guard
    for guard in (string split -n ' ' -- $__borg_guards)
        test $argv[1] = $guard -o $argv[1] = env; and contains -- $guard $argv; and return 0
    end
    return 1
end

function __borg_call
    set -l __borg_status $argv[1]
    set -e argv[1]
    set -l input
    test -t 0; or set input '<'
    # Completions and prompts run make and npm too, always in a substitution.
    if status is-command-substitution; or not contains -- $argv[1] $__borg_wrapped
        or not begin; __borg_is_guard $argv; or __borg_wants $argv $input; end
        or not __borg_is_runnable $argv[1]; or not __borg_can_start
        __borg_start $argv
        return
    end
    test $argv[1] = "$__borg_missed"; and set -g __borg_missed
    set -lx BORG_PROGRAMS $__borg_name\n$__borg_open_files
    set -lx BORG_NOTED (__borg_hand_over $argv[1] $__borg_status silent | string collect)
    set -g __borg_calls (math $__borg_calls + 1)
    if test $argv[1] = $__borg_name
        __borg_start $__borg_binary $argv[2..-1]
    else
        __borg_start $__borg_binary run -- $argv
    end
end

# Through eval, `jobs` shows the command and Ctrl-C returns here. But eval holds back what goes into a pipe.
function __borg_start
    if not status is-interactive; or status is-command-substitution; or not test -t 1; or not test -t 2
        command $argv
        return
    end
    set -g __borg_has_exited
    set -l __borg_jobs
    jobs -q; and set __borg_jobs (jobs -g)
    eval command (string escape -- $argv) '|| set -g __borg_has_exited yes'
    set -l __borg_status $status
    # Ctrl-C has cancelled the eval. Bare, it would have cancelled the rest of the line too.
    test $__borg_status = 130; and not set -q __borg_has_exited[1]; and command kill -INT $fish_pid
    jobs -q; and not contains -- (jobs -lg) $__borg_jobs; and __borg_say_stopped $argv
    return $__borg_status
end

# fish does not say that a job has stopped, if a function started it.
function __borg_say_stopped
    test "$argv[1..3]" = "$__borg_binary run --"; and set -e argv[1..3]
    fish_job_summary (jobs -l | string split -f1 \t)[1] 1 (string escape -- $argv | string join ' ') STOPPED
end
