#!/bin/sh
# What npm runs before it packs this folder or installs it from a git URL.
set -eu

# For a git URL, npm starts a second `npm install` in a temporary clone. That one inherits --global, and replaces the
# folder that the first is filling with a link to the clone. The dependencies are bundled, so nothing was in it yet.
if [ -n "${_PACOTE_NO_PREPARE_:-}" ] && [ "${npm_config_global:-}" = true ]; then
  target=${npm_config_global_prefix:?}/lib/node_modules/${npm_package_name:?}
  if [ -L "$target" ] && [ "$(cd "$target" && pwd -P)" = "$(pwd -P)" ]; then
    rm "$target"
    mkdir "$target"
  fi
fi

exec npm run -s build
