#!/usr/bin/env bash
# Usage: install.sh PREFIX. Builds gputest, unless the cache gave one that starts, and puts it on PATH.
set -euo pipefail
prefix=$1
cd "$(dirname "$0")/../../.."

# These name the compilers under test, which need not be able to build gputest.
unset CC CXX CFLAGS CXXFLAGS LDFLAGS

tools/scripts/packages.sh build
if ! "$prefix/bin/gputest" --version 2>/dev/null; then
    ./dev install "$prefix"
    echo "built=true" >>"$GITHUB_OUTPUT"
fi
echo "$prefix/bin" >>"$GITHUB_PATH"
