#!/bin/sh
# Checks the shell code with the tools that are installed. .ci/run installs them all.
set -eu
cd "$(dirname "$0")/.."

has() { command -v "$1" >/dev/null || { echo "$1 is not installed, so its checks are skipped" >&2; return 1; }; }

if has shellcheck; then
  shellcheck install.sh scripts/*.sh .ci/run
  shellcheck src/sources/shell/bash/*.bash
fi
for shell in zsh fish; do
  has $shell || continue
  for script in src/sources/shell/"$shell"/*."$shell"; do $shell -n "$script"; done
done
