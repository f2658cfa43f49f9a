import type { Shell } from "../../sources/shell/dialect.ts";

/** Shell code that fetches a program's completions at the first Tab, so that a new shell need not read them. */
export function completionLoader(shell: Shell, program: string): string {
  const print = `"$__borg_binary" completions ${shell}`;
  const scripts: Record<Shell, string> = {
    // Status 124 makes bash start over with them.
    bash: `function __borg_complete {
  eval "$(${print})"; [[ $(complete -p ${program}) == *__borg_complete* ]] || return 124
}
complete -F __borg_complete ${program}`,
    // An rc file may run compinit after this.
    zsh: `function __borg_complete {
  eval "$(${print})"; [[ $_comps[${program}] == __borg_complete ]] || $_comps[${program}] "$@"
}
function __borg_register {
  builtin emulate -L zsh
  (( $+functions[compdef] )) || return 0
  compdef __borg_complete ${program}
  precmd_functions=(\${precmd_functions:#__borg_register})
}
precmd_functions+=(__borg_register)
__borg_register`,
    fish: `function __borg_complete
    complete -c ${program} -e
    ${print} | source
    complete --do-complete=(commandline -cp | string collect)
end
complete -c ${program} -e
complete -c ${program} -f -k -a '(__borg_complete)'`,
  };
  return scripts[shell];
}
