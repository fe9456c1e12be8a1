#!/usr/bin/env bash
# The simulator's speed with checks off, each figure a ratio of two best times that are taken in turns.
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

gputest-nvcc -O2 "$here/sim.cu" -o kernels
figures=$(./kernels)
echo "sim, CPU time over a plain loop's: ${figures//$'\n'/, }"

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
