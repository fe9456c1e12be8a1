#!/usr/bin/env bash
# Usage: lint.sh BUILD. Checks the layout of all code and runs the linters; any finding fails.
set -euo pipefail
build=$1

files() {
    git ls-files --cached --others --exclude-standard -z -- "$@"
}

echo "the links in the manual"
tools/scripts/doc_links.py

echo "dependency circles between files"
python3 tools/scripts/circles.py "$build"

echo "clang-format"
files '*.c' '*.h' '*.cpp' '*.cxx' '*.hpp' '*.cu' '*.cuh' | xargs -0 clang-format --dry-run -Werror

echo "shellcheck, flake8 and mypy"
{
    files '*.sh'
    files | xargs -0 grep -lZE '^#!(/bin/sh|/usr/bin/env bash)$' -- | grep -zv '\.\(c\|md\|yaml\)$'
} | sort -zu | xargs -0 shellcheck
files '*.py' | xargs -0 flake8
files 'runner/*.py' 'kernels/*.py' 'sim/*.py' 'tools/*.py' ':!sim/python' |
    MYPYPATH=sim xargs -0 -r -n1 mypy --strict --cache-dir "$build/mypy"
# The frameworks need not be installed, so whatever comes from them is untyped.
mypy --strict --ignore-missing-imports --no-site-packages --cache-dir "$build/mypy" sim/python

echo "eslint"
# A Node.js from elsewhere does not look in Debian's folder of modules by itself.
files 'reports/*.js' | NODE_PATH=/usr/share/nodejs xargs -0 eslint --format unix

echo "clang-tidy: the product and its unit tests"
jq -r '[.[].file] | unique | .[]' "$build/compile_commands.json" >"$build/compiled"
tr '\n' '\0' <"$build/compiled" | tools/scripts/tidy.sh -p "$build"

echo "clang-tidy: all other C. That for other systems is left to tools/scripts/cross.sh"
mapfile -t includes < <(files 'example/*.h' 'fixtures/*.h' | xargs -0 -n1 dirname | sort -u | sed 's/^/-I/')
# One fixture includes a generated list of CUDA's functions, of which a few are enough here.
mkdir -p "$build/lint"
cc -E -P -DLISTING -DGT_SIM_RUNTIME -I"$build/lib/gputest/sim/include" fixtures/sim/driver/bad_arguments.c |
    python3 suites/sim/list_calls.py | sed -n '1~200p' >"$build/lint/calls.h"
files '*.c' ':!*_windows*.c' ':!*_macos.c' ':!*_arm64.c' ':!kernels/check/alarm_thread.c' |
    grep -zvxFf <(sed "s|^$PWD/||" "$build/compiled") |
    tools/scripts/tidy.sh -- -std=c11 -D_GNU_SOURCE -Isupport -Ikernels -Isim -Irunner/machine -isystem "$build/lint" -isystem "$build/lib/gputest/sim/include" "${includes[@]}"

echo "clang-tidy: C++ and CUDA"
PATH="$PWD/$build/bin:$PATH" suites/sim/lint.sh
