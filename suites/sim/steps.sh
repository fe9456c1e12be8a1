# shellcheck shell=sh
# What the simulator's tests add to the steps of the end-to-end tests.
# shellcheck source=/dev/null
. suites/e2e/steps.sh

samples=${repo:?}/fixtures/sim
toolkit=$(dirname "$(command -v gputest-nvcc)")/../lib/gputest/sim
: "${printed:?}"
# The programs under test must not report to the gputest that runs these tests.
unset GPUTEST_RECORD

# sample FOLDER: enters a copy of fixtures/sim/FOLDER.
sample() {
    project
    cp -R "$samples/$1/." .
}

# runs STATUS COMMAND...
runs() {
    expected=$1
    shift
    status=0
    "$@" >"$printed" 2>&1 || status=$?
    [ "$status" = "$expected" ] || fail "$* exited with $status, not $expected"
}

compile() {
    runs 0 gputest-nvcc "$@"
}

# prints TEXT COMMAND...: the command succeeds, and TEXT is all of its standard output.
prints() {
    text=$1
    shift
    output=$("$@" 2>"$printed") || fail "$* failed after printing: $output"
    equal "$output" "$text"
}

# loads_only_our_runtime FILE: by its whole path, which no library of NVIDIA's can stand in for.
loads_only_our_runtime() {
    needed=$(readelf -d "$1" | sed -En 's/.*NEEDED.*\[(.*lib(gputest_)?(cu|nv).*)\]/\1/p')
    case $needed in /*) ;; *) fail "$1 needs '$needed'" ;; esac
    equal "$(realpath "$needed")" "$(realpath "$toolkit/lib64/libgputest_cudart.so")"
}

# Whether tools/scripts/ports.sh has the programs built for Windows.
for_windows() {
    [ "${EMULATED_TARGET:-}" = x86_64-w64-mingw32 ]
}

needs_program() {
    command -v "$1" >/dev/null || skip "$1 is not installed"
}

# Sets $theirs to the folder of the real toolkit's headers.
needs_cuda_13() {
    needs_program nvcc
    theirs=$(dirname "$(realpath "$(command -v nvcc)")")/../include
    grep -qs 'define CUDART_VERSION  *13' "$theirs/cuda_runtime_api.h" || skip "nvcc is not from CUDA 13"
}

needs_ptx() {
    front_end=$(gputest-nvcc --sim-engine=auto --sim-front-end)
    [ "${front_end%%:*}" = ptx ] || skip "there is no ptx front end: ${front_end#*: }"
}

# uses_engine auto|ptx|source: for what is compiled from here on.
uses_engine() {
    [ "$1" != ptx ] || needs_ptx
    export GPUTEST_SIM_ENGINE="$1"
}

needs_thrust() {
    echo '#include <thrust/version.h>' >"$GPUTEST_TMP/thrust.cu"
    gputest-nvcc -c "$GPUTEST_TMP/thrust.cu" -o "$GPUTEST_TMP/thrust.o" >"$printed" 2>&1 && return
    says "Thrust is not installed"
    skip "Thrust is not installed"
}

# The program printed "passed", and otherwise only why the calls that it meant to fail did.
has_passed() {
    equal "$(grep -v ': note: .* fails because ' "$printed")" passed
}

# behaves FOLDER/NAME [FLAGS...]: the program prints its .out file, or "passed" if it has none.
behaves() {
    stem=$samples/$1
    shift
    case $stem in *thrust*) needs_thrust ;; */cub | *_cub_*) [ "${GPUTEST_SIM_ENGINE:-}" != ptx ] || needs_thrust ;; esac
    compile --extended-lambda "$@" "$stem.cu" -lcublas -o "$GPUTEST_TMP/program"
    runs 0 "$GPUTEST_TMP/program"
    if [ -f "$stem.out" ]; then
        diff "$stem.out" "$printed" || fail "$stem.cu printed something else"
    else
        has_passed
    fi
}

# front_end: chooses by $COMPILER, which is ptx or else the source front end's host compiler.
front_end() {
    export GPUTEST_SIM_ENGINE=source
    [ "${COMPILER:?}" = ptx ] || return 0
    [ -z "${EMULATED_TARGET:-}" ] || exit 77
    GPUTEST_SIM_ENGINE=ptx COMPILER=g++
}
