import type { Tool, Tools } from "./tool.ts";

const ruby = { manifests: "Gemfile", reads: "BUNDLE_ GEM_ RUBY RAILS_ RACK_ENV" };
const php = { manifests: "composer.json", reads: "PHP_ COMPOSER_ APP_ENV" };

const containers: Tool = {
  role: "generic",
  reads: "DOCKER_ COMPOSE_",
  work: "-f= -H= --file= --context= --platform= --build-arg=",
  quiet: "-t= --tag= --progress=",
  verbs: { build: { role: "build" }, "images top stats port": { role: "look" } },
};

export const others: Tools = {
  rspec: {
    ...ruby,
    role: "test",
    operands: "selection",
    quiet: "-b -f= --format= --backtrace --fail-fast --only-failures",
    filters: "-e= -t= --example= --tag=",
  },
  "rake rails": { ...ruby, role: "build", operands: "targets", quiet: "-t --trace", idle: "-T --tasks" },
  "bundle bundler gem": { ...ruby, role: "package", verbs: {} },
  "phpunit pest": { ...php, role: "test", operands: "selection", filters: "--filter= --group= --testsuite=" },
  composer: { ...php, role: "package", verbs: { test: { role: "test" } } },
  mix: { role: "build", manifests: "mix.exs", reads: "MIX_", verbs: { test: { role: "test", operands: "selection" } } },
  "prove bats": { role: "test", operands: "selection" },
  "rubocop phpstan shellcheck golangci-lint hadolint yamllint": { role: "lint", operands: "selection" },
  "apt apt-get": { role: "package", as: "apt", verbs: {}, forcing: "--allow-unauthenticated" },
  "brew dnf yum apk rustup": { role: "package", verbs: {} },
  git: {
    role: "look",
    climbs: true,
    reads: "GIT_",
    work: "-c=",
    quiet: "-m= -F= --message= --no-pager --no-edit",
    chdir: "-C=",
    verbs: {
      commit: { forcing: "-n --allow-empty", quiet: "-am=" },
      "push checkout switch add rm tag": { as: "=", forcing: "-f" },
      branch: { forcing: "-f -D" },
      "submodule lfs clean clone init config": { as: "=", role: "generic" },
    },
  },
  "docker podman": containers,
  "docker-compose": { ...containers, as: "docker compose" },
  "kubectl helm terraform systemctl": { role: "generic", verbs: { "plan validate": { role: "look" } }, work: "-n=" },
  "curl wget": {
    role: "generic",
    reads: "CURL_ SSL_CERT HTTP_PROXY HTTPS_PROXY http_proxy https_proxy",
    work: "-H= -X= -d= -u= -m= -x= -o= -O",
    quiet: "-s -S -i -f -L --fail",
    forcing: "-k",
  },
};

/** Programs that look around, edit or keep the shell's books: never a step of a fix. */
export const LOOKS =
  "ls ll la l tree pwd cd pushd popd z cat bat less more head tail grep egrep fgrep rg ag ack find fd fzf wc sort " +
  "uniq cut tr awk sed jq yq diff cmp file stat du df free ps pgrep top htop lsof ss netstat ping dig nslookup " +
  "which whereis type hash man info tldr history echo printf true false : test [ sleep wait date whoami id hostname " +
  "uname printenv clear reset exit logout jobs fg bg alias unalias export unset set source . trap read readlink " +
  "realpath basename dirname od xxd hexdump strings nl column seq yes tee patch apply_patch ldd nm env journalctl " +
  "dmesg vi vim nvim view nano pico emacs emacsclient ed micro hx kak code cursor subl zed open xdg-open tmux screen " +
  "gh tig lazygit claude codex gemini opencode aider copilot";

/** Subcommands that only look, whatever the program. */
export const LOOK_VERBS = "list ls status show get describe logs log ps info version help inspect search view diff";
