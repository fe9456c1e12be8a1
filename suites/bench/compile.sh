#!/usr/bin/env bash
# What building costs with the ptx front end, relative to the source front end.
# Each figure is a ratio of two best CPU times that are taken in turns.
set -euo pipefail
here=$(dirname "$(realpath "$0")")
programs=$here/../../fixtures/sim
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

if [[ $(gputest-nvcc --sim-engine=auto --sim-front-end) != ptx* ]]; then
    echo "the ptx front end: not measured, since there is no fit clang"
    exit 0
fi

cpu_seconds() {
    local TIMEFORMAT='%3U %3S'
    { time "$@" >/dev/null 2>&1; } 2>&1 | awk '{ print $1 + $2 }'
}

# compare LABEL FIRST SECOND: each is a function to time.
compare() {
    for _ in 1 2 3; do
        echo "$(cpu_seconds "$2") $(cpu_seconds "$3")"
    done | awk -v label="$1" 'NR == 1 || $1 < a { a = $1 } NR == 1 || $2 < b { b = $2 }
        END { printf "%s: %.2f\n", label, a / b }'
}

with_ptx() { gputest-nvcc --sim-engine=ptx "${flags[@]}" -c "$source" -o a.o; }
with_source() { gputest-nvcc --sim-engine=source "${flags[@]}" -c "$source" -o a.o; }
without_cache() { XDG_CACHE_HOME=/dev/null/none with_ptx; }

for source in "$programs/correct/bitonic_sort.cu" "$programs/features/language.cu" "$programs/features/thrust.cu"; do
    flags=(--extended-lambda -O2)
    with_ptx 2>/dev/null || continue # Thrust may be missing
    compare "building ${source##*/} with -O2, ptx over source" with_ptx with_source
    flags=(--extended-lambda --sim-checks -g -O0 -Xcompiler --coverage)
    compare "building ${source##*/} as gputest run does, ptx over source" with_ptx with_source
done
source=$programs/correct/bitonic_sort.cu
compare "building ${source##*/} so with no cache, ptx over source" without_cache with_source
