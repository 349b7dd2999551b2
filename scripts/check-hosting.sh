#!/usr/bin/env bash
# Checks hosting/ with each file's own tool. It needs promtool and systemd-analyze 250 or later, and fails without them.
set -euo pipefail
cd "$(dirname "$0")/.."

promtool check rules hosting/alerts.yml
promtool test rules test/hosting/alerts.test.yml

# systemd-analyze wants the program to exist, so a copy of the unit names this build's.
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
install -m 755 dist/src/cli/main.js "$scratch/drawproof"
unit=$scratch/drawproof-keeper.service
sed "s|/opt/drawproof/current/node_modules/.bin|$scratch|" hosting/drawproof-keeper.service >"$unit"
# It only warns of a misspelt key or a bad value, and then exits with 0.
if ! complaints=$(systemd-analyze verify "$unit" 2>&1) || [ -n "$complaints" ]; then
  echo "$complaints" >&2
  exit 1
fi
systemd-analyze security --offline=true --threshold=20 "$unit" | tail -1

dockerfile-utils lint hosting/Dockerfile
echo "The alert rules, the unit and the Dockerfile pass."
