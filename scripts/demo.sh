#!/bin/sh
# Plays a failure, its fix and its recall in a scratch repository, with a scratch store.
set -eu

PATH=$(cd "$(dirname "$0")/../dist" && pwd):$PATH
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export BORG_HOME="$scratch/store" XDG_CONFIG_HOME="$scratch/config" BORG_SESSION_ID=demo
unset BORG_QUIET BORG_DISABLE

say() { printf '\n# %s\n' "$1"; }
play() {
  printf '$ %s\n' "$1"
  eval "$1" 2>&1 || true
}

mkdir "$scratch/shop"
cd "$scratch/shop"
cat >invoice.js <<'END'
const rates = require("./rates.json");
if (!process.env.SHOP_CURRENCY || !rates[process.env.SHOP_CURRENCY]) {
  console.error("Error: no rate for SHOP_CURRENCY in rates.json");
  process.exit(1);
}
console.log("invoice sent");
END
echo '{ "USD": 1 }' >rates.json
git init -q
git add -A
git -c user.name=demo -c user.email=demo@example.com -c commit.gpgsign=false commit -qm shop --no-verify

say "A command fails."
play "borg run -- node invoice.js"
say "You fix it, and borg sees what changed."
play "echo '{ \"USD\": 1, \"EUR\": 0.9 }' >rates.json"
play "SHOP_CURRENCY=EUR borg run -- node invoice.js"
say "Weeks later, in another clone, the error is back."
play "git clone -q . ../other && cd ../other"
play "borg run -- node invoice.js"
say "borg can apply the fix."
play "borg fix --yes"
play "borg list"
borg list --json | grep -q '"successes":2'
