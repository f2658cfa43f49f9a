# Written by `borg completions fish`.
function _borg_first
    test (count (commandline -opc)) -eq 1
end

# Takes a command, a comparison for the number of operands so far, and the flags that take a value.
function _borg_at
    set -l words (commandline -opc)
    test "$words[2]" = $argv[1]; or return
    set -l given 0
    set -l previous ''
    for word in $words[3..-1]
        string match -qr -- '^-.' $word; or contains -- $previous $argv[4..-1]; or set given (math $given + 1)
        set previous $word
    end
    test $given $argv[2] $argv[3]
end

function _borg_command
    set -l words (commandline -opc)
    set -e words[1..2]
    while string match -q -- '-*' "$words[1]"
        set -e words[1]
    end
    set -l line (string escape -- $words) (commandline -ct)
    complete --do-complete="$line"
end

complete -c borg -e
complete -c borg -f
complete -c borg -n _borg_first -l help -d 'List the commands'
complete -c borg -n _borg_first -l version -d 'Print the version'
complete -c borg -n _borg_first -a run -d 'Run a command; recall the fix if it fails, learn one if it passes'
complete -c borg -n '_borg_at run -eq 0 -c' -l quiet -s q -d 'Learn, but print nothing'
complete -c borg -n '_borg_at run -eq 0 -c' -s c -x -d 'Run a shell string, in bash or else sh'
complete -c borg -n '_borg_at run -eq 0 -c' -l help -d 'Show the help'
complete -c borg -n '_borg_at run -ge 0 -c' -a '(_borg_command)'
complete -c borg -n _borg_first -a fix -d 'Apply the known fix for the last failure, and rerun'
complete -c borg -n '_borg_at fix -ge 0' -l yes -s y -d 'Agree to the patch, well-known install or build steps, and the rerun'
complete -c borg -n '_borg_at fix -ge 0' -l print -d 'Print the fix as one line for this shell, and run nothing'
complete -c borg -n '_borg_at fix -ge 0' -l help -d 'Show the help'
complete -c borg -n _borg_first -a recall -d 'Print the recall line for any log'
complete -c borg -n '_borg_at recall -ge 0' -l json -d 'Print one JSON value'
complete -c borg -n '_borg_at recall -ge 0' -l help -d 'Show the help'
complete -c borg -n '_borg_at recall -eq 0' -F
complete -c borg -n _borg_first -a fingerprint -d 'Show which error borg reads in some output, and why'
complete -c borg -n '_borg_at fingerprint -ge 0 --exit' -l exit -x -d 'The command\'s exit status, which can decide the class'
complete -c borg -n '_borg_at fingerprint -ge 0 --exit' -l json -d 'Print one JSON value'
complete -c borg -n '_borg_at fingerprint -ge 0 --exit' -l help -d 'Show the help'
complete -c borg -n '_borg_at fingerprint -eq 0 --exit' -F
complete -c borg -n _borg_first -a list -d 'List this repository\'s scars and protocols, newest first'
complete -c borg -n '_borg_at list -ge 0' -l all -s a -d 'List every repository\'s'
complete -c borg -n '_borg_at list -ge 0' -l json -d 'Print one JSON value'
complete -c borg -n '_borg_at list -ge 0' -l help -d 'Show the help'
complete -c borg -n _borg_first -a show -d 'Show one record: its advice, why, and every episode in full'
complete -c borg -n '_borg_at show -ge 0' -l json -d 'Print one JSON value'
complete -c borg -n '_borg_at show -ge 0' -l help -d 'Show the help'
complete -c borg -n '_borg_at show -eq 0' -k -a '(command borg completions --ids fish 2>/dev/null)'
complete -c borg -n _borg_first -a brief -d 'Print a few leads for the start of a task'
complete -c borg -n '_borg_at brief -ge 0' -l json -d 'Print one JSON value'
complete -c borg -n '_borg_at brief -ge 0' -l help -d 'Show the help'
complete -c borg -n _borg_first -a note -d 'Add your own words to a scar, or make a scar of the last failure'
complete -c borg -n '_borg_at note -ge 0' -l help -d 'Show the help'
complete -c borg -n '_borg_at note -eq 0' -k -a '(command borg completions --ids fish 2>/dev/null)'
complete -c borg -n _borg_first -a edit -d 'Correct which parts of a scar mattered'
complete -c borg -n '_borg_at edit -ge 0 --only --drop --step' -l only -x -d 'Advise this part, and none that is not named'
complete -c borg -n '_borg_at edit -ge 0 --only --drop --step' -l drop -x -d 'Never advise this part'
complete -c borg -n '_borg_at edit -ge 0 --only --drop --step' -l step -x -d 'Add a step that borg did not see'
complete -c borg -n '_borg_at edit -ge 0 --only --drop --step' -l help -d 'Show the help'
complete -c borg -n '_borg_at edit -eq 0 --only --drop --step' -k -a '(command borg completions --ids fish 2>/dev/null)'
complete -c borg -n _borg_first -a outcome -d 'Record what came of a hint'
complete -c borg -n '_borg_at outcome -ge 0' -l help -d 'Show the help'
complete -c borg -n '_borg_at outcome -eq 0' -k -a '(command borg completions --ids fish 2>/dev/null)'
complete -c borg -n '_borg_at outcome -eq 1' -a 'applied failed ignored'
complete -c borg -n _borg_first -a forget -d 'Remove records, from the disk too'
complete -c borg -n '_borg_at forget -ge 0' -l all -d 'Remove all that is stored about this repository'
complete -c borg -n '_borg_at forget -ge 0' -l help -d 'Show the help'
complete -c borg -n '_borg_at forget -ge 0' -k -a '(command borg completions --ids fish 2>/dev/null)'
complete -c borg -n _borg_first -a share -d 'Add records to the repository\'s .borg/scars.jsonl'
complete -c borg -n '_borg_at share -ge 0' -l all -d 'Share every scar that has advice and is not degraded'
complete -c borg -n '_borg_at share -ge 0' -l dry-run -s n -d 'Print the lines, and write nothing'
complete -c borg -n '_borg_at share -ge 0' -l check -d 'Exit with 1 if a shared fix\'s script or file is gone'
complete -c borg -n '_borg_at share -ge 0' -l help -d 'Show the help'
complete -c borg -n '_borg_at share -ge 0' -k -a '(command borg completions --ids fish 2>/dev/null)'
complete -c borg -n _borg_first -a unshare -d 'Withdraw records from .borg/scars.jsonl'
complete -c borg -n '_borg_at unshare -ge 0' -l help -d 'Show the help'
complete -c borg -n '_borg_at unshare -ge 0' -k -a '(command borg completions --ids fish 2>/dev/null)'
complete -c borg -n _borg_first -a export -d 'Print this repository\'s records as JSON Lines'
complete -c borg -n '_borg_at export -ge 0' -l all -d 'Print every repository\'s, for another machine'
complete -c borg -n '_borg_at export -ge 0' -l help -d 'Show the help'
complete -c borg -n _borg_first -a import -d 'Add exported records to the memory'
complete -c borg -n '_borg_at import -ge 0' -l help -d 'Show the help'
complete -c borg -n '_borg_at import -eq 0' -F
complete -c borg -n _borg_first -a init -d 'Print the set-up that puts a shell\'s runners, scripts and interpreters behind borg'
complete -c borg -n '_borg_at init -ge 0' -l lists -d 'Print only the lists of programs, as an open shell asks for them after `watch`'
complete -c borg -n '_borg_at init -ge 0' -l help -d 'Show the help'
complete -c borg -n '_borg_at init -eq 0' -a 'bash zsh fish'
complete -c borg -n _borg_first -a watch -d 'Observe a program whenever it is typed'
complete -c borg -n '_borg_at watch -ge 0' -l help -d 'Show the help'
complete -c borg -n _borg_first -a unwatch -d 'Stop observing a program'
complete -c borg -n '_borg_at unwatch -ge 0' -l help -d 'Show the help'
complete -c borg -n _borg_first -a completions -d 'Print a shell\'s completions'
complete -c borg -n '_borg_at completions -ge 0' -l ids -d 'Print this repository\'s IDs instead, as the completions ask for them'
complete -c borg -n '_borg_at completions -ge 0' -l help -d 'Show the help'
complete -c borg -n '_borg_at completions -eq 0' -a 'bash zsh fish'
complete -c borg -n _borg_first -a setup -d 'Set up your shell and coding agents, or undo that'
complete -c borg -n '_borg_at setup -ge 0' -l yes -s y -d 'Do not ask'
complete -c borg -n '_borg_at setup -ge 0' -l project -d 'Change this repository\'s settings, not your own'
complete -c borg -n '_borg_at setup -ge 0' -l remove -d 'Undo the set-up'
complete -c borg -n '_borg_at setup -ge 0' -l help -d 'Show the help'
complete -c borg -n '_borg_at setup -eq 0' -a 'claude codex gemini cursor opencode copilot'
complete -c borg -n _borg_first -a learn -d 'Learn from the transcripts of your coding agents'
complete -c borg -n '_borg_at learn -ge 0' -l json -d 'Print one JSON value'
complete -c borg -n '_borg_at learn -ge 0' -l help -d 'Show the help'
complete -c borg -n '_borg_at learn -ge 0' -F
complete -c borg -n _borg_first -a guide -d 'Print what a newcomer needs: set-up in order, commands that work, facts about this machine'
complete -c borg -n '_borg_at guide -ge 0' -l write -d 'Keep the set-up and the commands in a marked block of FILE'
complete -c borg -n '_borg_at guide -ge 0' -l check -d 'Exit 1 if that block is missing or stale'
complete -c borg -n '_borg_at guide -ge 0' -l json -d 'Print one JSON value'
complete -c borg -n '_borg_at guide -ge 0' -l help -d 'Show the help'
complete -c borg -n '_borg_at guide -eq 0' -F
complete -c borg -n _borg_first -a readout -d 'Show what became of this session\'s hints'
complete -c borg -n '_borg_at readout -ge 0 --session' -l session -x -d 'Another session, such as an agent\'s'
complete -c borg -n '_borg_at readout -ge 0 --session' -l json -d 'Print one JSON value'
complete -c borg -n '_borg_at readout -ge 0 --session' -l help -d 'Show the help'
complete -c borg -n _borg_first -a mcp -d 'Serve the memory over MCP, on stdin and stdout'
complete -c borg -n '_borg_at mcp -ge 0' -l help -d 'Show the help'
complete -c borg -n _borg_first -a hook -d 'Take one event from a coding agent; this is what `setup` installs'
complete -c borg -n '_borg_at hook -ge 0' -l help -d 'Show the help'
complete -c borg -n '_borg_at hook -eq 0' -a 'claude codex gemini cursor opencode copilot'
complete -c borg -n _borg_first -a diagnose -d 'Say what keeps failing, and what to change for good'
complete -c borg -n '_borg_at diagnose -ge 0 --min' -l min -x -d 'Only what recurred at least N times (default 2)'
complete -c borg -n '_borg_at diagnose -ge 0 --min' -l json -d 'Print one JSON value'
complete -c borg -n '_borg_at diagnose -ge 0 --min' -l markdown -d 'Print a block for AGENTS.md'
complete -c borg -n '_borg_at diagnose -ge 0 --min' -l help -d 'Show the help'
complete -c borg -n '_borg_at diagnose -eq 0 --min' -F
complete -c borg -n _borg_first -a stats -d 'Count this repository\'s runs, failures and hints'
complete -c borg -n '_borg_at stats -ge 0' -l json -d 'Print one JSON value'
complete -c borg -n '_borg_at stats -ge 0' -l help -d 'Show the help'
complete -c borg -n _borg_first -a simulate -d 'Print a synthetic history as JSON Lines'
complete -c borg -n '_borg_at simulate -ge 0 --corpus --seed --turns' -l corpus -x -a 'science-long refactor exploration messy' -d 'The kind of work to simulate'
complete -c borg -n '_borg_at simulate -ge 0 --corpus --seed --turns' -l seed -x -d 'Another seed than the corpus\'s own'
complete -c borg -n '_borg_at simulate -ge 0 --corpus --seed --turns' -l turns -x -d 'The number of commands in each of the eight traces'
complete -c borg -n '_borg_at simulate -ge 0 --corpus --seed --turns' -l help -d 'Show the help'
complete -c borg -n _borg_first -a replay -d 'Score the hints that a fresh memory gives on a history'
complete -c borg -n '_borg_at replay -ge 0' -l json -d 'Print one JSON value'
complete -c borg -n '_borg_at replay -ge 0' -l help -d 'Show the help'
complete -c borg -n '_borg_at replay -eq 0' -F
complete -c borg -n _borg_first -a doctor -d 'Check the set-up, with a remedy for each finding'
complete -c borg -n '_borg_at doctor -ge 0' -l json -d 'Print one JSON value'
complete -c borg -n '_borg_at doctor -ge 0' -l help -d 'Show the help'
complete -c borg -n _borg_first -a help -d 'Show a command\'s help'
complete -c borg -n '_borg_at help -eq 0' -a 'run fix recall fingerprint list show brief note edit outcome forget share unshare export import init watch unwatch completions setup learn guide readout mcp hook diagnose stats simulate replay doctor'
