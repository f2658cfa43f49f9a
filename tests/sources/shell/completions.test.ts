import { describe, expect, test } from "bun:test";
import { COMMANDS } from "../../../src/cli/table.ts";
import { Repository, ROOT, World } from "../../world.ts";
import { INSTALLED, PROMPT, SHELLS } from "./desk.ts";

/** Each shell with a completion for `deploy`, and Ctrl-T to show the line and start another. */
const EDITORS = {
  bash: `deploy_words() { [[ $COMP_CWORD,$COMP_LINE == "1,deploy "* ]] && COMPREPLY=(staging); }
    complete -F deploy_words deploy
    bind -x '"\\C-t": printf "[%s]\\n" "$READLINE_LINE" >>../lines; READLINE_LINE='`,
  zsh: `setopt zle; bindkey -e; autoload compinit; compinit -u -D; compdef '_arguments :place:\\(staging\\)' deploy
    show() { print -r "[$BUFFER]" >>../lines; BUFFER= }; zle -N show; bindkey '^T' show`,
  fish: `complete -c deploy -f -a staging
    bind \\ct 'printf "[%s]\\n" (commandline) >>../lines; commandline ""'`,
};

/** What each line becomes when Tab is pressed at its end. */
async function completed(world, shell, lines, load = SHELLS[shell].load) {
  const { start, rc, prompt } = SHELLS[shell];
  world.write(rc, [prompt, load, EDITORS[shell], ""].join("\n"));
  const dialogue = [...lines.map((line) => `${line}\t\x14\n`), "exit\n"].map((keys) => [PROMPT, keys]);
  await world.terminal(start, [[PROMPT, "\n"], ...dialogue]);
  return [...world.read("../lines").matchAll(/^\[(.*?) ?\]$/gm)].map(([, line]) => line);
}

describe.each(INSTALLED)("%s", (shell) => {
  test("commands, flags, IDs, choices, files and the wrapped command", async () => {
    const repo = new Repository();
    repo.teach("the table `touch ../ran` $(touch ../ran) is: empty");
    repo.write("../bin/deploy", "#!/bin/sh\n");
    const { id } = repo.scar();
    const cases = {
      "borg forg": "borg forget",
      "borg help forg": "borg help forget",
      "borg list --js": "borg list --json",
      "borg init z": "borg init zsh",
      [`borg show ${id.slice(0, 3)}`]: `borg show ${id}`,
      [`borg forget last ${id.slice(0, 3)}`]: `borg forget last ${id}`,
      "borg show --json la": "borg show --json last",
      "borg outcome last ap": "borg outcome last applied",
      "borg note last la": "borg note last la",
      "borg export job": "borg export job",
      "borg fingerprint --exit 2 job": "borg fingerprint --exit 2 job.sh",
      "borg run --qu": "borg run --quiet",
      "borg run -- deplo": "borg run -- deploy",
      "borg run -- deploy st": "borg run -- deploy staging",
      "borg run -q deploy st": "borg run -q deploy staging",
      "borg run -- ./job.sh job": "borg run -- ./job.sh job.sh",
    };
    expect(await completed(repo, shell, Object.keys(cases))).toEqual(Object.values(cases));
    expect(repo.exists("../ran")).toBe(false);
  });

  test("a wrapped runner keeps its completions", async () => {
    const world = new World();
    world.settings({ wrap: ["deploy"] });
    world.write("../bin/deploy", "#!/bin/sh\n");
    expect(await completed(world, shell, ["deploy st"])).toEqual(["deploy staging"]);
  });

  test("under another name, only that name is completed", () => {
    const world = new World();
    const script = world.ok(`mv ../bin/borg ../bin/scars && scars completions ${shell}`);
    for (const { name } of COMMANDS) expect(script).toContain(name);
    expect(script).not.toMatch(/(?<![.\w])_?borg\b(?!-)/);
  });
});

test.if(INSTALLED.includes("zsh"))("zsh loads the completions from its fpath", async () => {
  const world = new World();
  world.ok("mkdir ../functions && borg completions zsh >../functions/_borg");
  const lines = await completed(world, "zsh", ["borg forg", "borg init f"], "fpath=($PWD/../functions $fpath)");
  expect(lines).toEqual(["borg forget", "borg init fish"]);
});

test("the generator writes its files, and --check names a stale one", () => {
  const world = new World();
  const generate = `${process.execPath} ${ROOT}/scripts/generate.ts`;
  world.ok(`${generate} . && ${generate} --check .`);
  expect(world.read("completions/borg.fish")).toBe(world.ok("borg completions fish"));
  for (const { name } of COMMANDS) expect(world.read("docs/commands.md")).toContain(`| \`borg ${name}`);
  world.write("man/borg.1", "old");
  expect(world.sh(`${generate} --check .`)).toMatchObject({
    status: 1,
    err: expect.stringMatching(/^[^\n]*borg.1 is stale/),
  });
  expect(world.read("man/borg.1")).toBe("old");
});
