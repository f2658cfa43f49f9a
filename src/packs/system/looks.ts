/** Programs that look around, edit or keep the shell's books: never a step of a fix. */
export const LOOKS =
  "ls ll la l tree pwd cd pushd popd z cat bat less more head tail grep egrep fgrep rg ag ack find fd fzf wc sort " +
  "uniq cut tr awk sed jq yq diff cmp file stat du df free ps pgrep top htop lsof ss netstat ping dig nslookup " +
  "which whereis type hash man info tldr history echo printf true false : test [ sleep wait date whoami id hostname " +
  "uname printenv clear reset exit logout jobs fg bg alias unalias export unset set source . trap read readlink " +
  "realpath basename dirname od xxd hexdump strings nl column seq yes tee patch apply_patch ldd nm env journalctl " +
  "dmesg vi vim nvim view nano pico emacs emacsclient ed micro hx kak code cursor subl zed open xdg-open tmux screen " +
  "gh tig lazygit claude codex gemini opencode aider copilot " +
  "md5 md5sum sha1sum sha256sum sha512sum shasum b2sum cksum base64 tac rev paste comm join fold expr bc cal zcat " +
  "zgrep zless zipinfo eza exa lsd locate apropos whatis command compgen dirs getent getconf getfacl getcap lsattr " +
  "namei groups who w last tty locale nproc arch uptime lscpu lsblk lsusb lspci lsmod lsb_release sw_vers findmnt " +
  "vmstat iostat pstree pidof btop ncdu nvidia-smi host whois traceroute tracepath mtr pg_isready objdump readelf " +
  "otool size c++filt pkg-config pkgconf apt-cache dpkg-query pipdeptree cloc tokei xmllint shopt declare typeset " +
  "local readonly let getopts";

/** Subcommands that only look, whatever the program. */
export const LOOK_VERBS =
  "list ls status show get describe logs log ps info version help inspect search view diff " +
  "versions current which whoami outdated freeze why explain doctor is-active is-enabled is-failed list-units " +
  "list-unit-files current-context get-contexts cluster-info showmigrations";

/** Subcommands that have their own, so that `npm config get` looks and `npm install info` does not. */
export const GROUP_VERBS =
  "config cache env store pkg mod tool python self toolchain target component override submodule lfs image container " +
  "volume network system context buildx repo plugin state workspace rollout auth services nuget";

/** These look too, after one of those. Elsewhere they may be names: `createdb history`. */
export const GROUP_LOOKS = "dir path graph history df";

/** A statement that only asks a database. */
export const QUERY =
  /^\s*(?:(?:select|show|describe|explain|pragma) (?!.*\b(?:pg_\w+|setval)\()|\\[dl]\w*\b|\.(?:schema|tables)\b)/is;

/** These print a setting unless they are given one. */
export const SETTERS = "ulimit umask ifconfig route swapon hostnamectl timedatectl";

/** To these a lone `-v` means verbose. To other tools that neither test nor lint, it asks for the version. */
export const VERBOSE_ALONE = "ninja just rake cmake";

/** With one of these words, a look changes something after all. */
export const CHANGING: Record<string, string> = {
  find: "-delete rm chmod chown",
  gh: "login refresh setup-git install",
  "go env": "-w -u",
  open: "-a",
};

/** git's subcommands that change the worktree or what it is compared with. */
export const BOOKKEEPING = "pull fetch merge rebase stash checkout switch restore reset read-tree";

/** Looks that run a repository's hooks. */
export const HOOKED = "git:commit git:push";

/** Looks that may change something outside the files, unless a subcommand says that they do not. */
export const REACHING = /^(?:git|gh|open|xdg-open|tmux|screen)\b/;

/** Linters that rewrite files unless they are told to check. */
export const FORMATTERS = "black isort";

/** Looks that print a file or a history, which may quote any error. */
export const QUOTING = /^(?:cat|head|tail|grep|rg|sed|awk|jq|gh|curl|journalctl|git (?:diff|log|show))$| logs?$/;

/** Programs that change files and have no subcommands: `mkdir logs` is no look. */
export const VERBLESS = "mkdir rmdir touch rm cp mv ln chmod chown";

/** Programs that change something, and never keep running. */
export const BRIEF = `${VERBLESS} kill pkill killall git`;

/** Commands that choose a toolchain for the shell that they are typed in. */
export const ACTIVATES =
  /^(?:(?:source|\.) \S*\/(?:activate\S*|env)|workon|deactivate|(?:nvm|fnm|sdk|rvm|mise) use|(?:\w*conda|\w*mamba|pyenv) (?:de)?activate|(?:\w+env|asdf|mise) shell)(?: |$)/;

/** The starts of the variables that those set. */
export const ACTIVATED =
  "PATH MANPATH VIRTUAL_ENV CONDA_ MAMBA_ NVM_ FNM_ PYENV_ RBENV_ NODENV_ ASDF_ MISE_ GEM_ RUBY_ JAVA_HOME";

/** Commands that may set any variable there. */
export const LOADS =
  /^(?:source |\. |direnv (?:allow|reload)\b|module load |(?:eval|export) "?(?:\$\(|`)|set (?:-a|-o allexport) *(?:;|&&))/;

/** Looks that those start with. */
export const LOADING = "source . export set";

/** Words of commands that delete, kill, reset, deploy or publish. `git stash` takes the work away too. */
export const DESTROYS =
  /(?<![a-z])(?:rm|rmi|rmdir|unlink|shred|p?kill|killall|fuser|delete|remove|uninstall|destroy|drop(?:db)?|truncate|purge|prune|flush(?:all|db)|reset|rollback|down|deploy|publish|upload|push)(?![a-z])|\bgit (?:clean|restore|stash|checkout (?:\S+ )?(?:--|\.|\S+\.[a-z]\w*)(?: |$)|branch -D)|\b(?:kubectl|terraform|tofu|helm|pulumi) .*\b(?:apply|upgrade|install|up)\b/;
