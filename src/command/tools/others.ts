import type { Tool, Tools } from "./tool.ts";

const ruby = { manifests: "Gemfile", reads: "BUNDLE_ GEM_ RUBY RAILS_ RACK_ENV" };
const php = { manifests: "composer.json", reads: "PHP_ COMPOSER_ APP_ENV" };

const containers: Tool = {
  role: "generic",
  reads: "DOCKER_ COMPOSE_",
  work: "-f= -H= --file= --context= --platform= --build-arg=",
  quiet: "-t= --tag= --progress=",
  verbs: {
    build: { role: "build", idle: "--check" },
    "rm rmi": { as: "=", forcing: "-f" },
    "images top stats port history events": { role: "look" },
  },
};

export const others: Tools = {
  rspec: {
    ...ruby,
    role: "test",
    operands: "selection",
    quiet: "-b -f= --format= --backtrace --fail-fast --only-failures",
    filters: "-e= -t= --example= --tag=",
  },
  "rake rails": {
    ...ruby,
    role: "build",
    operands: "targets",
    quiet: "-t --trace",
    idle: "-T --tasks -n -P --prereqs",
  },
  "bundle bundler gem": { ...ruby, role: "package", verbs: {} },
  "phpunit pest": {
    ...php,
    role: "test",
    operands: "selection",
    filters: "--filter= --group= --exclude-group= --testsuite=",
    idle: "--list-tests --list-groups --list-suites",
  },
  composer: {
    ...php,
    role: "package",
    forcing: "--no-scripts --ignore-platform-req=",
    verbs: { test: { role: "test" } },
  },
  mix: {
    role: "build",
    manifests: "mix.exs",
    reads: "MIX_",
    verbs: { test: { role: "test", operands: "selection", filters: "--only= --exclude=" } },
  },
  "prove bats": { role: "test", operands: "selection" },
  "rubocop phpstan shellcheck golangci-lint hadolint yamllint": {
    role: "lint",
    operands: "selection",
    filters: "--only= --except= --exclude= --ignore= --disable= --severity=",
    forcing: "--fail-level= --issues-exit-code= --no-fail --auto-gen-config --generate-baseline",
  },
  "apt apt-get": {
    role: "package",
    as: "apt",
    verbs: {},
    work: "-o= -t=",
    forcing: "--allow-unauthenticated -d --download-only",
    idle: "-s --simulate --print-uris",
  },
  "brew dnf yum apk rustup": { role: "package", verbs: {} },
  dpkg: {
    role: "generic",
    forcing: "--force-*",
    idle: "-l -L -s -S -c --list --listfiles --status --search --print-* --get-selections",
  },
  rpm: { role: "generic", forcing: "--nodeps", idle: "-q --query -q*" },
  pacman: { role: "generic", idle: "-Q -Ss -Si --query" },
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
      "checkout switch tag fetch worktree": { as: "=", forcing: "-f --discard-changes" },
      "merge pull rebase cherry-pick revert": {
        as: "=",
        work: "-X= --strategy-option= --strategy=",
        forcing:
          "-f --abort --quit -X=ours* -X=theirs* --strategy-option=ours* --strategy-option=theirs* --strategy=ours*",
      },
      apply: { idle: "--check --stat" },
      branch: { forcing: "-f -D -M" },
      clean: { role: "generic", idle: "-n" },
      "submodule lfs clone init config": { as: "=", role: "generic" },
    },
  },
  "docker podman": containers,
  "docker-compose": { ...containers, as: "docker compose", verbs: { ...containers.verbs, config: { role: "look" } } },
  "kubectl helm terraform systemctl": {
    role: "generic",
    wordFlags: true,
    verbs: { "plan validate output template lint cat api-resources": { role: "look" } },
    work: "-n=",
    filters: "-target=",
    forcing: "--validate=false* -lock=false* --no-hooks --ignore-not-found",
  },
  "ansible-playbook": {
    role: "generic",
    work: "-i= -e= -u=",
    filters: "-t= -l= --tags= --limit=",
    idle: "-C --check --syntax-check --list-*",
  },
  "rm ln": { role: "generic", forcing: "-f" },
  "cp mv": { role: "generic", forcing: "-f -n --no-clobber" },
  // Listed so that the operand of `mkdir logs` is not taken for a subcommand.
  "mkdir rmdir touch chmod chown": { role: "generic" },
  rsync: { role: "generic", work: "-a -r -z -P -e=", filters: "--exclude=", idle: "-n --list-only" },
  tar: {
    role: "generic",
    work: "-f -z",
    idle: "-t --list",
    verbs: { "tf tvf tzf tvzf tzvf ztf ztvf": { role: "look" } },
  },
  "unzip crontab": { role: "generic", idle: "-l" },
  "curl wget": {
    role: "generic",
    reads: "CURL_ SSL_CERT HTTP_PROXY HTTPS_PROXY http_proxy https_proxy",
    work: "-H= -X= -d= -u= -m= -x= -o= -O",
    quiet: "-s -S -i -f -L --fail",
    forcing: "-k",
  },
};
