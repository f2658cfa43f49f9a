import type { Commands } from "../tool.ts";

export const commands: Commands = {
  tools: {
    git: {
      role: "look",
      climbs: true,
      reads: "GIT_",
      work: "-c=",
      quiet: "-m= -F= --message= --no-pager --no-edit",
      forcing: "-c=core.hooksPath* -c=http.sslVerify=false* -c=commit.gpgSign=false*",
      chdir: "-C=",
      verbs: {
        commit: { forcing: "-n --allow-empty", quiet: "-am= -uno" },
        push: { work: "-o=", forcing: "-f -d --delete --mirror +* :*", idle: "-n" },
        "add rm mv": { as: "=", forcing: "-f --ignore-unmatch", idle: "-n" },
        "checkout switch fetch worktree": { as: "=", forcing: "-f --discard-changes" },
        "merge pull rebase cherry-pick revert": {
          as: "=",
          work: "-X= --strategy-option= --strategy=",
          forcing:
            "-f --abort --quit -X=ours* -X=theirs* --strategy-option=ours* --strategy-option=theirs* --strategy=ours*",
        },
        tag: { forcing: "-f -d --delete" },
        apply: { idle: "--check --stat" },
        branch: { forcing: "-f -D -M" },
        clean: { role: "generic", idle: "-n" },
        "submodule lfs clone init config": { as: "=", role: "generic" },
      },
    },
  },
  runners: "pre-commit lefthook",
  clients: {
    git: {
      work: "commit push pull merge",
      values: "-C -c --git-dir --work-tree",
      prompts: "-p --patch --interactive --help -h",
    },
  },
  sources: ".gitignore .gitattributes",
  forcingVariables: "LEFTHOOK_EXCLUDE OVERCOMMIT_DISABLE",
  checkVariables: "LEFTHOOK",
};
