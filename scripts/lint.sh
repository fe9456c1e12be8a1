#!/usr/bin/env bash
# Usage: lint.sh BUILD. Checks the layout of all code and runs the linters; any finding fails.
set -euo pipefail
build=$1

files() {
    git ls-files --cached --others --exclude-standard -z -- "$@"
}

# Reads NUL-terminated files; the arguments are the compiler's.
tidy() {
    xargs -0 -r -P "$(nproc)" -I{} clang-tidy --quiet {} "$@" 2>&1 | { grep -v ' generated\b.*\.$' || true; }
}

echo "clang-format"
files '*.c' '*.h' '*.cpp' '*.hpp' '*.cu' '*.cuh' | xargs -0 clang-format --dry-run -Werror

echo "shellcheck and flake8"
files '*.sh' dev .ci/run 'fixtures/toolchains/*' | xargs -0 shellcheck
files '*.py' | xargs -0 flake8

echo "clang-tidy: the product and its unit tests"
jq -j '[.[].file] | unique | .[] + "\u0000"' "$build/compile_commands.json" | tidy -p "$build"

echo "clang-tidy: the example, the fixtures, the benchmarks and other platforms' files"
files 'example/*.c' 'fixtures/driver/*.c' 'fixtures/projects/*.c' 'bench/*.c' 'runner/*_none.c' |
    tidy -- -std=c11 -D_GNU_SOURCE -Irunner -Iexample/include -Ifixtures/driver -Ifixtures/projects/build/include
PATH="$PWD/$build/bin:$PATH" suites/sim/lint.sh
