#!/usr/bin/env bash
# The simulator's speed, each figure a ratio of two best times that are taken in turns.
# The two-core figure is wall time, so it needs an idle machine.
set -euo pipefail
here=$(dirname "$(realpath "$0")")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# ratio FILE FORMAT: the file has lines of two times. Prints the best first over the best second.
ratio() {
    awk -v format="$2\n" 'NR == 1 || $1 < a { a = $1 } NR == 1 || $2 < b { b = $2 }
        END { printf format, a / b }' "$1"
}

cpu_seconds() {
    local TIMEFORMAT='%3U %3S'
    { time "$@" >/dev/null 2>&1; } 2>&1 | awk '{ print $1 + $2 }'
}

builds=()
# build PROGRAM NAME OPTION...
build() {
    builds+=("$2")
    gputest-nvcc -O2 "${@:3}" "$here/$1.cu" -o "$2"
}

# compare TITLE: runs the builds in turns. Each line of `seconds` has a build, a kernel, its time,
# and that of the build's plain loop, which is slower where the checks watch the host too.
compare() {
    for _ in 1 2 3; do
        for name in "${builds[@]}"; do
            BENCH_SECONDS=1 /usr/bin/time -o "$name.peak" -f %M "./$name" <"$here/sim_opencl.cl" | sed "s/^/$name /"
        done
    done >seconds
    echo "$1, in CPU time over that of the fastest plain loop, and the geometric mean:"
    awk -v builds="${builds[*]}" '
        !($2 in loop) { kernels[++count] = $2; loop[$2] = $4 }
        $4 != "" && $4 < loop[$2] { loop[$2] = $4 }
        !(($1, $2) in best) || $3 < best[$1, $2] { best[$1, $2] = $3 }
        END {
            printf "%20s", ""
            for (k = 1; k <= count; k++) printf "%10s", kernels[k]
            printf "%10s%s\n", "all", count == 6 ? " first three" : ""
            for (b = 1; b <= split(builds, names); b++) {
                printf "%-20s", names[b]
                for (k = 1; k <= count; k++) {
                    printf "%10.2f", r = best[names[b], kernels[k]] / loop[kernels[k]]
                    logs[k] = logs[k - 1] + log(r)
                }
                printf "%10.2f%s\n", exp(logs[count] / count), count == 6 ? sprintf("%12.2f", exp(logs[3] / 3)) : ""
            }
        }' seconds
    for name in "${builds[@]}"; do
        [[ $name == *+checks ]] || continue
        paste "$name.peak" "${name%+checks}.peak" >peaks
        ratio peaks "peak memory of ${name%+checks} with checks: %.1f times that without"
    done
    builds=()
}

build sim ptx --sim-engine=ptx
build sim ptx+checks --sim-engine=ptx --sim-checks
build sim ptx+checks+coverage --sim-engine=ptx --sim-checks -Xcompiler --coverage
build sim source --sim-engine=source
build sim source+checks --sim-engine=source --sim-checks
if c++ -O2 "$here/sim_opencl.cxx" -lOpenCL -o PoCL 2>/dev/null && ./PoCL <"$here/sim_opencl.cl" >/dev/null; then
    builds+=(PoCL)
else
    echo "PoCL: not measured, since it is not installed"
fi
compare "sim on six kernels"

build sim_varied ptx --sim-engine=ptx
build sim_varied ptx+checks --sim-engine=ptx --sim-checks
compare "sim on kernels of other kinds"

echo '#include <cub/version.cuh>' >cub.cu
if gputest-nvcc --sim-engine=ptx -c cub.cu -o cub.o 2>/dev/null; then
    build sort ptx --sim-engine=ptx
    build sort ptx+checks --sim-engine=ptx --sim-checks
    BENCH_ROUNDS=2 compare "cub::DeviceRadixSort against std::sort"
else
    echo "cub::DeviceRadixSort: not measured, since CUB is not installed"
fi

if (($(nproc) < 2)); then
    echo "sim on two cores: not measured, since there is one"
else
    gputest-nvcc -O2 "$here/sim_cores.cu" -o cores
    for _ in 1 2 3 4 5; do
        one=$(GPUTEST_SIM_THREADS=1 ./cores)
        two=$(GPUTEST_SIM_THREADS=2 ./cores)
        echo "$one $two" >>walls
    done
    ratio walls "sim on two cores: %.2f times as fast as on one"
fi

small=$here/../../fixtures/sim/correct/bitonic_sort.cu
if nvcc -c "$small" -o small.o 2>/dev/null; then
    for _ in 1 2 3; do
        ours=$(cpu_seconds gputest-nvcc -c "$small" -o small.o)
        theirs=$(cpu_seconds nvcc -c "$small" -o small.o)
        echo "$ours $theirs" >>compiles
    done
    ratio compiles "compiling a small file: %.2f of the CPU time of nvcc"
else
    echo "compiling a small file: not measured, since there is no working nvcc"
fi
