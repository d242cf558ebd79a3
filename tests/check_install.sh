#!/usr/bin/env bash
# Install the last commit as a user would, and use it outside the checkout.
# Usage: check_install.sh wheel|git PYTHON FOLDER [WORKFLOW ARGS, in place of --demo]
# To reuse the torch that PYTHON has, set VENV_OPTIONS=--system-site-packages.
set -euo pipefail

root=$(cd "$(dirname "$0")/.." && pwd)
origin=$1 python=$2 folder=$3
shift 3
[ $# -gt 0 ] || set -- --demo
unset PYTHONPATH

mkdir -p "$folder"
cd "$folder"
"$python" -m venv --clear ${VENV_OPTIONS:-} venv
export PATH=$PWD/venv/bin:$PATH
# An older pip refuses a git URL that names no host.
url=git+file://localhost$root@$(git -C "$root" rev-parse HEAD)
if [ "$origin" = wheel ]; then
  pip wheel --quiet --no-deps --wheel-dir venv "$url"
  url=file://$(echo "$PWD"/venv/netchron-*.whl)
fi

pip install --quiet "netchron @ $url"
python -c 'from netchron.generators import barabasi_albert as grow
grow(200).drop(columns="time").to_csv("edges.csv", index=False)'
netchron restore edges.csv -o restored.csv
[ "$(wc -l <restored.csv)" = "$(wc -l <edges.csv)" ]

pip install --quiet "netchron[workflow] @ $url"
netchron workflow --quiet rules host --cores all "$@"
echo "netchron works from $origin, on $(python --version)."
