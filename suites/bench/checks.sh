#!/usr/bin/env bash
# The cost of the kernel checks: the checked kernels' CPU time over that of the plain loops, which
# come from a build with -O2 and no checks, and the peak memory of one build over the other's.
set -euo pipefail
here=$(dirname "$(realpath "$0")")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

gputest-nvcc -O2 "$here/sim.cu" -o plain
gputest-nvcc -O2 --sim-checks "$here/sim.cu" -o checked
for build in plain checked; do
    BENCH_SECONDS=1 /usr/bin/time -o $build.peak -f %M ./$build >$build.times
done
paste plain.times checked.times |
    awk '{ text = text sprintf("%s %.0f, ", $1, $5 / $3) } END { printf "checks, over a plain loop: %s", text }'
paste plain.peak checked.peak | awk '{ printf "memory %.1f times\n", $2 / $1 }'
