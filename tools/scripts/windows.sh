#!/usr/bin/env bash
# Usage: windows.sh quick|full [ARGUMENTS]. Builds for Windows with mingw-w64, with warnings as
# errors, and tests under Wine.
#   quick  compiles the runner, lints its Windows-only files, and runs the unit tests of
#          platform and process
#   full   builds all libraries and programs, and runs every unit test and suites/windows. It needs
#          ./dev build first. The ARGUMENTS select from that suite.
set -euo pipefail
cd "$(dirname "$0")/../.."
mode=${1:-}
[[ $mode == quick || $mode == full ]] || { echo "usage: $0 quick|full [ARGUMENTS]" >&2 && exit 2; }
shift
build=$PWD/build/mingw-$mode
cores=$(nproc)

# configure BUILD_TYPE
configure() {
    [[ ! -f $build/build.ninja ]] || return 0
    cmake -B "$build" -G Ninja --toolchain tools/cmake/toolchains/mingw-w64.cmake "-DCMAKE_BUILD_TYPE=$1" \
        "-DCMAKE_PREFIX_PATH=$build/libraries" -DGPUTEST_{TESTS,WERROR}=ON \
        -DCMAKE_EXPORT_COMPILE_COMMANDS=ON >/dev/null
}

# Of all that they print, only what is not progress.
compile() {
    ninja -C "$build" -k 0 "$@" | { grep -v -e '^\[[0-9]*/[0-9]*\] ' -e '^ninja: [En]' || true; }
}

lint() {
    local tidy=(tools/scripts/tidy.sh --extra-arg=--target=x86_64-w64-mingw32)
    git ls-files --cached --others --exclude-standard -z -- {support,kernels/check}/'*_windows*.c' \
        kernels/check/alarm_thread.c | "${tidy[@]}" -p "$build"
    printf '%s\0' fixtures/toolchains/wine/bridge_windows.c | "${tidy[@]}" --
}

unit_tests() {
    ctest --test-dir "$build" --output-on-failure --no-tests=error -j "$cores" "$@"
}

quick() {
    tools/scripts/windows-libraries.sh "$build/libraries" libuv check headers
    configure None
    local objects
    mapfile -t objects < <(ninja -C "$build" -t targets all |
        sed -nE '/_(test|fuzz)\.dir/d; s#^((support|runner|reports|kernels/(check|frameworks))/.*\.obj): .*#\1#p')
    compile "${objects[@]}" platform_test process_test
    lint
    . tools/scripts/wine.sh
    unit_tests -R '^(platform|process)$'
}

# CMake, Ninja and pkgconf are real programs for Windows. The rest are stand-ins.
install_tools() {
    if [[ ! -d $build/wheels ]]; then
        /usr/bin/python3 -m venv "$build/venv"
        "$build/venv/bin/pip" install --quiet --no-deps --platform win_amd64 --only-binary :all: \
            --target "$build/wheels" cmake==3.31.6 ninja==1.13.2 pkgconf==3.0.7.post0
    fi
    mkdir -p "$build/tools"
    find "$build/wheels" \( -name ninja.exe -o -name pkgconf.exe \) -exec cp {} "$build/tools" \;
    x86_64-w64-mingw32-gcc -Wall -Wextra -Werror fixtures/toolchains/wine/bridge_windows.c \
        "$build"/support/platform/CMakeFiles/gt_startup_windows.dir/*.{obj,res} -o "$build/tools/bridge.exe"
}

full() {
    tools/scripts/windows-libraries.sh "$build/libraries"
    configure RelWithDebInfo
    compile
    install_tools
    . tools/scripts/wine.sh
    [[ $# -gt 0 ]] || unit_tests
    WINDOWS_BUILD=$build build/dev/bin/gputest run --config suites/windows/gputest.yaml "$@"
}

"$mode" "$@"
