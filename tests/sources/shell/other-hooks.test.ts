import { afterEach, describe, expect, test } from "bun:test";
import { clearDesks, Desk, INSTALLED, OLD_BASH } from "./desk.ts";

afterEach(clearDesks);

describe("other hooks", () => {
  const report = 'echo "hook-$?-${PIPESTATUS[*]}"';

  test.skipIf(OLD_BASH).each([
    ["before", `PROMPT_COMMAND='${report}'`],
    ["after", `PROMPT_COMMAND='${report}'`],
    ["before", `PROMPT_COMMAND=(: '${report}')`],
    ["after", `PROMPT_COMMAND='${report};'$PROMPT_COMMAND`],
    ["after", `trap '[[ 1 ]]' DEBUG; PROMPT_COMMAND='${report}'`],
  ])("bash, %s: %s", async (when, line) => {
    const desk = new Desk("bash");
    const lines = ["make", "./broken.sh", "true | ./broken.sh", 'echo "kept-$?-${PIPESTATUS[*]}"', "./gen.sh", "make"];
    const shown = await desk.type([...lines, ": word", 'echo "last-$_"'], { [when]: `set -u; ${line}` });
    for (const seen of ["hook-3-0 3", "kept-3-0 3", "last-word"]) expect(shown).toContain(seen);
    expect(shown).not.toContain("bash:");
    expect(desk.steps()).toEqual([["./gen.sh"]]);
  });

  test("a hook that is put in front later sees the status, and hides none", async () => {
    const desk = new Desk("bash");
    const after = `PROMPT_COMMAND='echo hook-$?;'$PROMPT_COMMAND`;
    const shown = await desk.type(["make", "./broken.sh", "./gen.sh", "make"], { before: "PROMPT_COMMAND=:", after });
    expect(shown).toContain("hook-3");
    expect(desk.steps()).toEqual([["./gen.sh"]]);
  });

  test("a DEBUG trap still sees the user's command first after a prompt", async () => {
    const after = `trap '[[ $armed ]] && echo "first-$BASH_COMMAND"; armed=' DEBUG; PROMPT_COMMAND='armed=1'`;
    expect(await new Desk("bash").type(["true", "ls -d ."], { after })).toContain("first-ls -d .");
  });

  test.each(["before", "after"])("hooks in the manner of bash-preexec, loaded %s", async (when) => {
    const desk = new Desk("bash");
    const hooks = `bash_preexec_imported=defined
      again() { return $1; }
      precmd() { local was=$? each; for each in "\${precmd_functions[@]}"; do again $was; $each; done; armed=1; }
      preexec() { [[ -t 1 && $armed ]] || return 0; armed=; echo "first-$BASH_COMMAND"; }
      trap preexec DEBUG; PROMPT_COMMAND="$PROMPT_COMMAND"$'\\n'precmd`;
    const shown = await desk.type(["make", "./broken.sh", "./gen.sh", "make"], { [when]: hooks });
    expect(shown.match(/(?<=first-)\S+/g)).toEqual(["make", "./broken.sh", "./gen.sh", "make", "exit"]);
    expect(desk.steps()).toEqual([["./gen.sh"]]);
  });

  test("bash, loaded by a function under odd options", async () => {
    const desk = new Desk("bash");
    desk.shell = { ...desk.shell, load: `reload() { ${desk.shell.load}; }; reload` };
    const before = "IFS=$'\\n'; set -Cu; shopt -s failglob nocasematch; alias history=false type=false printf=false";
    expect(await desk.type(["make", "./gen.sh", "make"], { before })).not.toContain("bash:");
    expect(desk.steps()).toEqual([["./gen.sh"]]);
  });

  test.each(OLD_BASH ? ["before"] : ["before", "after"])(
    "a PROMPT_COMMAND that is exported %s reaches child shells",
    async (when) => {
      const desk = new Desk("bash");
      const child = ["PS1=$PS1 bash --norc", "(exit 5)", "exit"];
      const shown = await desk.type(["make", "./broken.sh", "./gen.sh", "make", ...child], {
        [when]: "export PROMPT_COMMAND='echo hook-$?'",
      });
      expect(shown.match(/(?<=hook-)\d/g)?.join("")).toBe("02300055");
      expect(shown).not.toContain("bash:");
      expect(desk.steps()).toEqual([["./gen.sh"]]);
    },
  );

  test.each(["+E", "-E"])("an ERR trap fires once for a failed runner, under set %s", async (option) => {
    const shown = await new Desk("bash").type(["make", "true"], { after: `set ${option}; trap 'echo trapped' ERR` });
    expect(shown.match(/trapped/g)).toHaveLength(1);
  });

  test.if(INSTALLED.includes("zsh"))("zsh's hooks and options", async () => {
    const desk = new Desk("zsh");
    const before = "setopt no_unset ksh_arrays sh_word_split warn_create_global; precmd() { echo hook-$?; }";
    const shown = await desk.type(["make", "./broken.sh", "./gen.sh", "make"], { before });
    expect(shown.match(/hook-\d/g)).toEqual(["hook-0", "hook-2", "hook-3", "hook-0", "hook-0"]);
    expect(shown).not.toContain("__borg");
    expect(desk.steps()).toEqual([["./gen.sh"]]);
  });

  test
    .if(INSTALLED.includes("zsh"))
    .each([
      "setopt sh_glob ksh_glob posix_identifiers",
      "setopt rc_quotes ignore_braces no_short_loops",
      "setopt csh_junkie_quotes all_export err_return",
      "emulate sh",
      "alias -g in=oops; alias local=false",
    ])("zsh reads the set-up after `%s`", async (before) => {
    const desk = new Desk("zsh");
    expect(await desk.type(["make", "./gen.sh", "make"], { before })).not.toMatch(/__borg|\(eval\)|zsh:/);
    expect(desk.steps()).toEqual([["./gen.sh"]]);
  });

  test("an editor's hooks, which load last and take over PROMPT_COMMAND, see the first command", async () => {
    const after = `__vsc_in_command_execution=1 theirs=$PROMPT_COMMAND
      begin() { [[ $__vsc_in_command_execution == 1 ]] || echo "began-$BASH_COMMAND"; __vsc_in_command_execution=1; }
      end() { eval "$theirs"; __vsc_in_command_execution=0; }
      trap begin DEBUG; PROMPT_COMMAND=end`;
    const desk = new Desk("bash");
    expect((await desk.type(["true", "make"], { after })).match(/(?<=began-)\w+/g)).toEqual(["true", "make", "exit"]);
    expect(desk.sawFailure()).toBe(true);
  });

  test("a line editor that calls the DEBUG trap from its own, as ble.sh does", async () => {
    const before = `BLE_VERSION=0.4 given=; export LINENO
      trap() { if [[ $1 == -p ]]; then printf 'trap -- %q DEBUG' "$given"; else given=$2; fi; }
      invoke() { eval "$given"; }
      handler() { local BLE_TRAP_FUNCNAME=("\${FUNCNAME[@]:1}") BLE_TRAP_LINENO=1; invoke; }
      _ble_after() { return $?; }
      builtin trap handler DEBUG`;
    const desk = new Desk("bash");
    const lines = ["make; _ble_after", "borg doctor", "./gen.sh", "make", "builtin trap -p DEBUG >../trap"];
    expect(await desk.type(lines, { before })).not.toContain("a function of yours");
    expect([desk.steps(), desk.read("../trap")]).toEqual([[["./gen.sh"]], "trap -- 'handler' DEBUG\n"]);
  });

  test.if(INSTALLED.includes("fish"))("fish's hooks", async () => {
    const after = "function report --on-event fish_postexec; echo hook-$pipestatus[-1]; end";
    const shown = await new Desk("fish").type(["make", "true | ./broken.sh", "echo kept-$status"], { after });
    expect(shown.match(/(?:hook|kept)-\d/g)?.slice(0, 3)).toEqual(["hook-2", "hook-3", "kept-3"]);
  });
});
