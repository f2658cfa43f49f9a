# Sets __borg_note to the record of the current line, from its kind, end, status and background job.
function __borg_make_note
    set -g __borg_note \x1e$argv[1]\x1f$__borg_number\x1f$argv[2]\x1f$argv[3]\x1f$__borg_calls\x1f$__borg_dir\x1f"$__borg_wrapped"\x1f"$__borg_functions"\x1f$argv[4]\x1f$__borg_text\x1e
end

# Prints the notes for a program that is about to start, or without one for a report.
function __borg_hand_over
    set -g __borg_handed
    set -g __borg_note
    test -z "$__borg_text"; or __borg_make_note running '' $argv[2] ''
    printf %s $__borg_notes $__borg_aliases $__borg_note \x1eshell\x1ffish\x1f$__borg_id\x1f$argv[1]\x1f\x1f"$__borg_traits $argv[3]"\x1f"$__borg_unseen"
end

# Whether a failure is open in the worktree of one of these folders. A worktree within it counts too.
function __borg_is_open
    set -l list $__borg_store/open-roots
    test -z "$BORG_HOME"; or set list $BORG_HOME/open-roots
    test -r $list -a -x $__borg_binary; or return
    set -l folders
    for folder in $argv
        set -a folders (builtin realpath -- $folder 2>/dev/null)/
    end
    while read -l root
        contains -- $root/ (string sub -l (string length -- $root/) -- $folders ''); and return
    end <$list
    return 1
end

# Tells other terminals of this one's work. The shell does not wait for it, and $last_pid stays as it is.
function __borg_report
    __borg_has_hazard; and return
    set -lx BORG_NOTED (__borg_hand_over '' 0 | string collect)
    /bin/sh -c 'trap "" HUP; "$0" hook shell >/dev/null 2>&1 &' $__borg_binary </dev/null
end

# The same, waited for. Takes a word on the last line, of which borg may have something to say.
function __borg_report_now
    __borg_can_start; or return
    set -lx BORG_NOTED (__borg_hand_over '' 0 $argv | string collect)
    command $__borg_binary hook shell </dev/null
end

function __borg_preexec --on-event fish_preexec --argument-names line
    # Only the lines that borg hears of need numbers of their own.
    set -q __borg_handed; and set -g __borg_number (math $__borg_number + 1)
    set -e __borg_handed
    set -g __borg_calls 0
    set -g __borg_dir $PWD
    set -g __borg_job "$last_pid"
    set -g __borg_works
    set -g __borg_functions
    set -g __borg_text $line
    string match -q ' *' -- $line; and set -g __borg_text ' '
    string match -qr '(?s)^.{1001}' -- $line; and set -g __borg_text (string sub -l 1001 -- $__borg_text | string collect -N)
    __borg_wrap_line $line
    test "$__borg_text" = ' '; and set -g __borg_works
    # It may be a service, which never ends.
    set -q __borg_works[1]; and not string match -q -- "* $__borg_works *" $__borg_brief; and __borg_is_open $PWD; and __borg_report
end

function __borg_postexec --on-event fish_postexec
    set -l code $status
    test -n "$__borg_text"; or return
    set -l ended ''
    set -l job ''
    # fish has no clock of its own.
    set -q __borg_works[1]; and __borg_is_open $__borg_dir $PWD; and command -q date; and set ended (command date +%s.%N)"+$CMD_DURATION"
    test "$last_pid" = "$__borg_job"; or set job "$last_pid"
    set -l tell
    if test -n "$ended" -a $code$__borg_calls = 00
        # A path can have no wrapper, even once it starts.
        set -q __borg_retry; or test "$__borg_missed" = "$__borg_works"; and set tell retried
        test "$__borg_missed" = "$__borg_works"; and set -g __borg_missed
    end
    set -e __borg_retry
    test $code != 0; and __borg_mind_failure $code; and set tell failed
    __borg_make_note ended "$ended" $code $job
    set -ga __borg_notes $__borg_note
    set -q __borg_notes[11]; and set -e __borg_notes[1]
    set -q __borg_aliases[11]; and set -g __borg_aliases $__borg_aliases[-10..-1]
    set -g __borg_text ''
    set -q __borg_wrapped[1]; and __borg_unwrap
    if set -q tell[1]
        __borg_report_now $tell
    else if test -n "$ended"
        __borg_report
    end
    # `borg watch` has changed the lists.
    set -q __borg_stale; and set -e __borg_stale; and __borg_can_start; and $__borg_binary init --lists fish | source
end

if not set -q __borg_id
    set -g __borg_id $fish_pid-(random)
    set -g __borg_number 0
    # Another shell's line may have started this one.
    set -e BORG_NOTED BORG_PROGRAMS
    set -g __borg_calls 0
end
# Without a prompt there is no preexec.
if not status is-interactive
    for name in (string split -n ' ' -- $__borg_runners)
        __borg_wrap $name ''
    end
end
