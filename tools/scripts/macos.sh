#!/usr/bin/env bash
# Usage: macos.sh quick|full. Builds for arm64 macOS with zig, to find what would not compile or link
# there. Nothing is run. `full` adds the unit tests, and CUDA programs with and without the checks.
set -euo pipefail
cd "$(dirname "$0")/../.."
# shellcheck source=tools/scripts/ports.sh
. tools/scripts/ports.sh "$@"

export MACOS_TOOLS=$PWD/build/macos-tools ZIG_GLOBAL_CACHE_DIR=$PWD/build/zig/cache ZIG_LOCAL_CACHE_DIR=$PWD/build/zig/cache
libraries=$MACOS_TOOLS/libraries

install_zig() {
    if [[ ! -x build/zig/ziglang/zig ]]; then
        /usr/bin/python3 -m venv build/zig/python
        build/zig/python/bin/pip install --quiet --no-compile --target build/zig 'ziglang==0.17.1'
    fi
    export ZIG=$PWD/build/zig/ziglang/zig
    for name in cc clang++ ar ranlib; do
        ln -sf "$PWD/fixtures/toolchains/macos/zig" "$MACOS_TOOLS/$name"
    done
}

# stub LIBRARY SYMBOLS: what the linker needs to know of a shared library.
stub() {
    printf '%s\n' '--- !tapi-tbd' 'tbd-version: 4' 'targets: [ arm64-macos ]' "install-name: '/lib$1.dylib'" \
        'exports:' '  - targets: [ arm64-macos ]' "    symbols: [ $2 ]" '...' >"$libraries/lib$1.tbd"
}

# stub_package PACKAGE LIBRARY HEADER...: this machine's headers, and a list of the library's symbols.
stub_package() {
    local file=(--dynamic "$(cc "-print-file-name=lib$2.so")") header
    [[ -f ${file[1]} ]] || file=("$(cc "-print-file-name=lib$2.a")")
    stub "$2" "$(nm --defined-only --extern-only "${file[@]}" | sed -n 's/@.*//; s/.* /_/p' | paste -sd,)"
    printf '%s\n' "Name: $1" "Description: $1" "Version: $(pkg-config --modversion "$1")" \
        "Libs: -L$libraries -l$2" "Cflags: -I$libraries/include" >"$libraries/$1.pc"
    for header in "${@:3}"; do
        ln -sf "/usr/include/$header" "$libraries/include"
    done
}

mkdir -p "$libraries/include"
install_zig
stub iconv _iconv,_iconv_open,_iconv_close
stub_package yaml-0.1 yaml yaml.h
stub_package libgit2 git2 git2.h git2
stub_package libuv uv uv.h uv
stub_package jansson jansson jansson.h jansson_config.h
stub_package expat expat expat.h expat_external.h
stub_package libpcre2-8 pcre2-8 pcre2.h
stub_package liblz4 lz4 lz4.h
stub_package libzstd zstd zstd.h zstd_errors.h
stub_package libxxhash xxhash xxhash.h
stub_package check check check.h check_stdint.h
cross_build build/macos macos-arm64 "-DGPUTEST_TESTS=$([[ $depth == full ]] && echo ON || echo OFF)"
# An older clang takes an environment that it has not heard of for the present one.
cross_tidy '*_macos.c' -- --extra-arg={--target=arm64-apple-macos12,-nostdlibinc,-w,'-D__is_target_environment(name)=0'} \
    "--extra-arg=-isystem${ZIG%/*}/lib/libc/include/any-darwin-any"

# Each line has a source and its flags. To link C++, zig first builds libc++, which takes minutes.
programs() {
    echo fixtures/sim/features/waiting.cu -O2 -c
    [[ $depth == full ]] || return 0
    printf '%s --sim-checks\n' fixtures/checks/*.cu
    echo fixtures/sim/machine/probe.cu -cudart shared
    # Thrust's headers would be looked for among this machine's.
    printf '%s -O2\n' fixtures/sim/{correct,features}/*.cu | grep -v thrust
}

copy_tools
mkdir -p "$build/programs"
programs | awk -v folder="$build/programs" '{ print $0, "-o", folder "/" NR }' |
    xargs -L1 -P "$(nproc)" "$build/tools/gputest-nvcc" -ccbin "$MACOS_TOOLS/clang++" --extended-lambda
echo "Built for macOS, and not run: gputest, gputest-nvcc, the simulator, and CUDA programs ($(programs | wc -l))"
