import type { Pack } from "./pack.ts";

export const system: Pack = {
  sources: ".sh .bash .zsh .fish .lua .hs .ml .dart .r .R .jl .nix .md .rst .editorconfig .tool-versions",
  passwords: {
    "sshpass login": "-p ?",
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
  trailers: [
    // shell
    "Aborted (core dumped)",
    " Aborted  ",
    "--help' for more information",
    // tar
    "Child returned status",
    "Error is not recoverable",
    "Exiting with failure status",
    // patch
    "Hunk #",
  ],
  remedies: () => [
    {
      error:
        /command not found|: not found|executable file not found|\.h(?:pp)?'?:? (?:No such|file not)|shared librar|cannot find -l/,
      fix: /\b(?:apt|apt-get|brew|dnf|yum|apk|pacman) (?:\S+ )*?(?:install|add|-S)\b|^PATH=/,
    },
    { error: /permission denied/i, fix: /\bch(?:mod|own)\b/ },
    {
      error: /already in use|EADDRINUSE|already allocated/i,
      fix: /\b(?:p?kill|killall|fuser|stop|down)\b|^\w*PORT=|^--port/,
    },
    { error: /refused|not connect|not running/i, fix: /\b(?:systemctl|service|services|pg_ctl\w*) .*start\b/ },
    {
      error: /no such (?:table|column)|(?:relation|column|table) \S+ does(?: not|n't) exist|migration/i,
      fix: /migrate|alembic upgrade|db:(?:setup|push|prepare)/,
    },
    {
      error: /\bformat(?:ted|ter|ting)\b|reformat|code style|not sorted|incorrectly sorted|^Diff in /i,
      fix: /fmt\b|format|\bfix\b|--write|\b(?:black|isort|prettier)\b/,
    },
  ],
};
