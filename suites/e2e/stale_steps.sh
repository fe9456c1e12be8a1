# shellcheck shell=sh
# Steps for the tests of incremental builds.
. suites/e2e/steps.sh

# old FILE TEXT: writes the line, and dates the file before any build.
old() {
    mkdir -p "$(dirname "$1")"
    printf '%b\n' "$2" >"$1"
    touch -t 200101010000 "$1"
}

# target KEYS: the project's one target, on cpu.
target() {
    echo "targets: {t: {devices: cpu, $1}}" >gputest.yaml
}

# cmake_lists LINES: a project whose test is the program made from t.c.
cmake_lists() {
    target 'cmake: .'
    old CMakeLists.txt "cmake_minimum_required(VERSION 3.19)\nproject(t C)\nenable_testing()
add_executable(t t.c)\nadd_test(NAME t COMMAND t)
target_include_directories(t PRIVATE \${CMAKE_BINARY_DIR})\n$1"
}

passes() {
    exits 0 run --no-coverage "$@"
}

fails() {
    exits 1 run --no-coverage "$@"
}

# logs PATTERN: prints when those logs of compilers and build tools were written.
logs() {
    find .gputest/build/ -name "$1" ! -name LastTest.log -printf '%p %C@\n' | sort
}

builds_nothing() {
    before=$(logs "*.log")
    passes "$@"
    equal "$(logs "*.log")" "$before"
}

needs_tracing() {
    "$(dirname "$(command -v gputest)")/../lib/gputest/gputest-trace" by-step "$GPUTEST_TMP/trace" true || true
    [ -s "$GPUTEST_TMP/trace" ] || skip "builds cannot be traced here"
}
