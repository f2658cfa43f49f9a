import type { Commands, Tool } from "../tool.ts";

const download: Tool = {
  role: "generic",
  reads: "CURL_ SSL_CERT HTTP_PROXY HTTPS_PROXY http_proxy https_proxy",
  work: "-H= -X= -d= -u= -m= -x= -o= -O",
  quiet: "-s -S -i -f -L --fail",
  forcing: "-k",
};

export const commands: Commands = {
  tools: {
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
    curl: { ...download, changesWith: /^-(?:[XdoOFT]|-(?:data|request|output|json))(?!=\/dev\/null$)/ },
    wget: download,
  },
  launchers: [
    ...["time", "nohup", "exec", "command", "builtin", "noglob"].map((words) => ({ words, neutral: true as const })),
    { words: "nice", values: "-n", neutral: true },
    { words: "stdbuf", values: "-i -o -e", neutral: true },
    { words: "timeout", values: "-k -s", operands: 1, neutral: true },
    { words: "sudo", values: "-u -g" },
    { words: "xargs", values: "-n -I -P -L -d -s -E -a" },
    { words: "doas", values: "-u" },
    { words: "xvfb-run", values: "-s -n" },
  ],
  clients: {
    "apt apt-get dnf yum brew": { work: "install" },
    apk: { work: "add" },
  },
  interpreters: {
    "sh bash zsh dash": { inline: "-c", as: "", idle: "-n" },
  },
  flagVariables: {
    SHELLCHECK_OPTS: "shellcheck",
  },
  sources: ".sh .bash .zsh .fish .lua .hs .ml .dart .r .R .jl .nix .md .rst .editorconfig .tool-versions",
  passwords: {
    sshpass: "-p ?",
    ldap: "-w ?",
    "zip unzip ipmitool": "-P ?",
    "7z rar unrar": "-h?p",
    openssl: "pass:|-[kK] ",
    htpasswd: "-\\w*b\\w* (?:[^\\s;&|]+ )+",
    "smbclient rpcclient": "(?:-U|--user)[ =]?[\"']?[^\\s%]+%",
    "ssh-keygen": "-[NP] ",
    lftp: "-u [^\\s,]+,",
    snmp: "-[cAX] ",
  },
  prompts: "sh bash zsh fish su",
};
