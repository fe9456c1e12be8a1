# shellcheck shell=bash
# What arm64.sh, macos.sh and windows-sim.sh share. Source it from the repository root, with their
# argument. It sets `depth` and `tests`. The tools that run here are those of ./dev build.
depth=${1:-}
if [[ $depth != quick && $depth != full ]]; then
    echo "Usage: $0 quick|full" >&2
    exit 2
fi
if [[ ! -x build/dev/bin/gputest-nvcc ]]; then
    echo "Run ./dev build first." >&2
    exit 2
fi
unset CC CXX NVCC_CCBIN

# Tests that hold for every system. Those left out need the target's Check or debugger, or fork a
# process that has threads, which qemu-user cannot.
tests=(sim-faults-are-sticky 'sim-has-the-feature/FEATURE=waiting,FLAGS=-O2' checks-admit-what-they-cannot-see)
[[ $depth == quick ]] || tests+=(sim-prints-what-a-gpu-does 'sim-has-the-feature/*=-O2' 'sim-has-the-feature/*=-G'
    sim-needs-no-second-core sim-refuses-what-a-gpu-does 'sim-takes-*' sim-names-what-it-lacks
    'checks-*/COMPILER=g++' checks-pass-what-a-gpu-ran checks-pass-each-feature
    a-later-use-of-a-parameter-does-not-cover-its-first a-suite-case-repeats-with-its-seed)

# cross_build FOLDER TOOLCHAIN [OPTION...]: builds into FOLDER, which becomes `build`.
cross_build() {
    build=$PWD/$1
    cmake -B "$build" -G Ninja --toolchain "tools/cmake/toolchains/$2.cmake" --no-warn-unused-cli \
        -DCMAKE_BUILD_TYPE=None -DCMAKE_EXPORT_COMPILE_COMMANDS=ON -DGPUTEST_WERROR=ON "${@:3}" >/dev/null
    ninja -C "$build" -k 0 --quiet
}

# cross_tidy PATTERN... [-- OPTION...]: runs clang-tidy on the files that match, as `build` compiled them.
cross_tidy() {
    local patterns=()
    while (($#)) && [[ $1 != -- ]]; do
        patterns+=("$1")
        shift
    done
    git ls-files -z --cached --others --exclude-standard -- "${patterns[@]}" |
        tools/scripts/tidy.sh -p "$build" "${@:2}"
}

# The tools use the simulator that lies beside them, so copies in `build` make programs for its system.
copy_tools() {
    rm -rf "$build/tools"
    mkdir "$build/tools"
    cp build/dev/bin/gputest build/dev/bin/gputest-nvcc "$build/tools"
    cp -R build/dev/lib/gputest/{diagnose,python} "$build/lib/gputest"
    cp -f build/dev/lib/gputest/gputest-ptxas "$build/lib/gputest"
}

# run_emulated TARGET: runs `tests` with programs that are built for TARGET, a compiler's prefix, and
# run in its emulator. They go through the source front end, unless a test asks for ptx.
run_emulated() {
    copy_tools
    cp fixtures/toolchains/emulated/* "$build/tools"
    for name in gcc cc c++ clang++ gcov; do
        ln -s g++ "$build/tools/$name"
    done
    EMULATED_TARGET=$1 GPUTEST_SIM_ENGINE=source PATH=$build/tools:$PATH \
        build/dev/bin/gputest run --config tests-nightly.yaml --reports "$build/reports" --timeout 20m "${tests[@]}"
}
