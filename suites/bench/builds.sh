#!/usr/bin/env bash
# Usage: builds.sh OTHER_GPUTEST. Compares the gputest on PATH with another on projects of 100 C
# files: the CPU time of a first run, and of 60 runs with nothing to build, taken in turns.
set -euo pipefail
export LC_ALL=C
other=$(realpath "$1")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

declare -A targets=(
    [sources]='sources: "*.c"'
    [cmake]='cmake: .'
    [build]='build: make, command: ./t'
)

# cpu_time FOLDER GPUTEST: prints the seconds of user and system time that one run takes.
cpu_time() (
    cd "$1"
    TIMEFORMAT='%3U %3S'
    { time "$2" run --no-coverage >/dev/null; } 2>&1
)

# project FOLDER KIND
project() (
    mkdir "$1"
    cd "$1"
    for file in {1..99}; do
        printf '#include <%s.h>\n' stdio stdlib string math >"$file.c"
        echo "int f$file(void) { return puts(\"$file\"); }" >>"$file.c"
    done
    echo 'int main(void) { return 0; }' >main.c
    # shellcheck disable=SC2016 # make expands these
    printf 't: $(patsubst %%.c,%%.o,$(wildcard *.c))\n\t$(CC) -o $@ $^\n' >Makefile
    # shellcheck disable=SC2016 # CMake expands this
    printf '%s\n' 'cmake_minimum_required(VERSION 3.19)' 'project(t C)' 'enable_testing()' \
        'file(GLOB all *.c)' 'add_executable(t ${all})' 'add_test(NAME t COMMAND t)' >CMakeLists.txt
    echo "targets: {t: {devices: cpu, ${targets[$2]}}}" >gputest.yaml
)

cd "$scratch"
for kind in sources cmake build; do
    project "$kind" "$kind"
    project "other-$kind" "$kind"
    for _ in {0..60}; do
        echo "$(cpu_time "$kind" gputest) $(cpu_time "other-$kind" "$other")"
    done | awk -v kind="$kind" 'NR == 1 { first = ($1 + $2) / ($3 + $4) }
        NR > 1 { ours += $1 + $2; theirs += $3 + $4 }
        END { printf "%-8s first run %.2f times, nothing to build %.2f times\n", kind, first, ours / theirs }'
done
