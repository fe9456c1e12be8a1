#!/usr/bin/env bash
# Clones the last commit by URL and installs it as the Action does. Then tests the example library
# with that copy, once the clone is gone, and with each package.
set -euo pipefail
repo=$(realpath "$(dirname "$0")/../..")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

quietly() {
    "$@" >log 2>&1 || { cat log && exit 1; }
}

git clone --quiet "file://$repo" clone
quietly env GITHUB_OUTPUT="$scratch/output" GITHUB_PATH="$scratch/path" clone/.github/actions/gputest/install.sh "$scratch/prefix"
quietly clone/dev package
mv clone/build/packages . && rm -rf clone
"$repo/tools/packaging/try.sh" packages prefix
