#!/bin/sh
# Installs borg from a checkout or from a release archive.
set -eu

usage() {
  cat <<'END'
usage: install.sh [--prefix DIR] [--name NAME] [ARCHIVE]
       install.sh [--prefix DIR] [--name NAME] --uninstall

Installs the binary, its completions and its man page.

  ARCHIVE       a release archive, with SHA256SUMS beside it; without one,
                the checkout or unpacked archive that holds this script
  --prefix DIR  where to install (default: ~/.local)
  --name NAME   what to call the program (default: borg, as BorgBackup is too)
  --uninstall   remove the program; what it has learned stays
END
}

fail() {
  printf 'install.sh: %s\n' "$1" >&2
  exit "${2:-1}"
}

# Another program of the same name is never run to find out what it is.
is_ours() {
  LC_ALL=C grep -q BORG_SESSION_ID "$1" 2>/dev/null
}

# verify FOLDER FILE: the file must have the checksum that the folder's SHA256SUMS gives it.
verify() {
  [ -f "$1/SHA256SUMS" ] || fail "$1/SHA256SUMS is missing, so $2 cannot be verified"
  expected=$(tr -d '\r' <"$1/SHA256SUMS" | awk -v file="$2" '$2 == file || $2 == "*" file { print $1 }')
  [ -n "$expected" ] || fail "$1/SHA256SUMS has no line for $2"
  if command -v sha256sum >/dev/null; then actual=$(sha256sum <"$1/$2"); else actual=$(shasum -a 256 <"$1/$2"); fi
  [ "${actual%% *}" = "$expected" ] || fail "the checksum of $2 is wrong; download it again"
}

refuse_clashes() {
  other="choose another name, as in: install.sh --name borg-scars"
  if { [ -e "$target" ] || [ -L "$target" ]; } && ! is_ours "$target"; then
    fail "$target is another program (BorgBackup?); $other"
  fi
  rest=$PATH:
  while [ -n "$rest" ]; do
    found=${rest%%:*}/$name
    rest=${rest#*:}
    if [ -f "$found" ] && [ -x "$found" ] && ! is_ours "$found"; then
      fail "$found is another program (BorgBackup?), and one would hide the other; $other"
    fi
  done
}

# Sets $binary and $manual.
find_source() {
  from=$(cd "$(dirname "$0")" && pwd)
  if [ -n "$archive" ]; then
    [ -f "$archive" ] || fail "$archive: no such file"
    verify "$(dirname "$archive")" "$(basename "$archive")"
    scratch=$(mktemp -d)
    tar -xzf "$archive" -C "$scratch" --strip-components 1
    from=$scratch
  fi
  binary=$from/borg
  manual=$from/man/borg.1
  if [ -f "$binary" ]; then
    verify "$from" borg
  elif [ -f "$from/package.json" ]; then
    binary=$from/dist/borg
    if [ ! -x "$binary" ] || [ ! -f "$binary.inputs" ] || [ -n "$(find "$from/src" "$from/package.json" -newer "$binary")" ]; then
      command -v npm >/dev/null || fail "building from a checkout needs npm"
      (cd "$from" && npm run -s build >&2) || fail "the build failed"
    fi
  else
    fail "there is no borg in $from; give a release archive"
  fi
}

# place PATH COMMAND...: the file becomes the command's output, all at once.
place() {
  path=$1
  shift
  mkdir -p "${path%/*}"
  draft=${path%/*}/.$name.new.$$
  "$@" >"$draft"
  mv -f "$draft" "$path"
}

install() {
  refuse_clashes
  find_source
  mkdir -p "$prefix/bin" || fail "cannot write to $prefix; choose another --prefix"
  # A running copy keeps its file, and a broken download never takes the place of a working one.
  draft=$prefix/bin/.$name.new.$$
  cp "$binary" "$draft"
  chmod 755 "$draft"
  # macOS refuses to start an unsigned program that a browser has downloaded.
  if [ "$(uname -s)" = Darwin ]; then xattr -d com.apple.quarantine "$draft" 2>/dev/null || :; fi
  "$draft" --version >/dev/null 2>&1 || fail "this build does not run on $(uname -sm)"
  mv -f "$draft" "$target"
  place "$for_bash" "$target" completions bash
  place "$for_zsh" "$target" completions zsh
  place "$for_fish" "$target" completions fish
  place "$page" sed -E -e "s/(^|[^[:alnum:]._\/-]|\\\\f[BIR])borg([ \`'\"]|\\\\f|\$)/\\1$name\\2/g" "$manual"

  echo "Installed $("$target" --version) as $target."
  case :$PATH: in
    *:"$prefix/bin":*) ;;
    *) echo "$prefix/bin is not on your PATH; add it in your shell's rc file." ;;
  esac
  echo "Next, run \`$name setup\`: it sets up your shell and coding agents, and learns from their past sessions."
}

uninstall() {
  [ -e "$target" ] || fail "$target is not installed; give the --prefix and --name that it was installed with"
  is_ours "$target" || fail "$target is another program, and is left alone"
  rm -f "$target" "$for_bash" "$for_zsh" "$for_fish" "$page"
  echo "Removed $target. Its memory stays in ${BORG_HOME:-${XDG_DATA_HOME:-${HOME:-~}/.local/share}/borg-scars}."
}

prefix=${HOME:+$HOME/.local}
name=borg
archive=
action=install
while [ $# -gt 0 ]; do
  case $1 in
    --prefix=*) prefix=${1#*=} ;;
    --name=*) name=${1#*=} ;;
    --prefix | --name)
      [ $# -gt 1 ] || fail "$1 needs a value" 2
      if [ "$1" = --prefix ]; then prefix=$2; else name=$2; fi
      shift
      ;;
    --uninstall) action=uninstall ;;
    -h | --help) action=usage ;;
    -*) fail "unknown flag $1; see --help" 2 ;;
    *)
      [ -z "$archive" ] || fail "give one archive" 2
      archive=$1
      ;;
  esac
  shift
done
case $name in '' | [.-]* | *[!A-Za-z0-9._-]*) fail "\"$name\" cannot be a program's name" 2 ;; esac
case $prefix in
  '') [ "$action" = usage ] || fail "HOME is not set; give a --prefix" 2 ;;
  \~ | \~/*) prefix=$HOME${prefix#?} ;;
  /*) ;;
  *) prefix=$PWD/$prefix ;;
esac
prefix=${prefix%/}

target=$prefix/bin/$name
for_bash=$prefix/share/bash-completion/completions/$name
for_zsh=$prefix/share/zsh/site-functions/_$name
for_fish=$prefix/share/fish/vendor_completions.d/$name.fish
page=$prefix/share/man/man1/$name.1

draft=
scratch=
trap 'rm -rf ${draft:+"$draft"} ${scratch:+"$scratch"}' EXIT
trap 'exit 130' HUP INT TERM
case $action in
  install) install ;;
  uninstall) uninstall ;;
  usage) usage ;;
esac
