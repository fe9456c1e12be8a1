#!/usr/bin/env bash
# The speed of kernel suites, once built: 64 cases beside CTest with a process for each, and 10,000
# small cases. It uses the first GPU if there is one, and otherwise sim. Each time is the best of
# three runs, taken in turns; CTest's is also the best of three degrees of parallelism.
set -euo pipefail
here=$(dirname "$(realpath "$0")")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

cp "$here/suites.cu" .
cat >gputest.yaml <<'END'
checks: {}
x-saxpy: &saxpy
  source: suites.cu
  kernel: saxpy
  grid: (n + threads - 1) / threads
  block: threads
  args:
    n: {type: int, value: n}
    a: {type: float, value: 2.5}
    x: {type: float, count: n, fill: random}
    y: {type: float, count: n, fill: random, expect: "a * x[i] + y[i]"}
kernels:
  few: {<<: *saxpy, sweep: {n: 1000..1063, threads: 128}}
  many: {<<: *saxpy, sweep: {n: 1..1000, threads: {from: 32, to: 320, step: 32}}}
END
seq 1000 1063 | awk '{ print "add_test(n" $1 " ./by_hand " $1 ")" }' >CTestTestfile.cmake

if gputest list --json | jq -e 'any(.devices[]; .id == "cuda:0" and .available)' >/dev/null; then
    device=cuda:0
    "${CUDACXX:-nvcc}" -O2 -arch=native suites.cu -o by_hand
else
    device=sim
    gputest-nvcc -O2 suites.cu -o by_hand
fi
run=(gputest run --device "$device" --require "$device" --no-coverage)

# measure NAME COMMAND...: appends "NAME MICROSECONDS" to a file.
measure() {
    local name=$1 start=${EPOCHREALTIME/[.,]/}
    shift
    "$@" >output || { cat output && exit 1; }
    echo "$name $((${EPOCHREALTIME/[.,]/} - start))" >>figures
}

measure build "${run[@]}"
for _ in 1 2 3; do
    for jobs in 1 4 16; do
        measure ctest ctest -j $jobs --no-tests=error
    done
    measure few "${run[@]}" few
    measure many "${run[@]}" many
done

awk -v device="$device" '
    !($1 in best) || $2 < best[$1] { best[$1] = $2 }
    END {
        printf "64 cases on %s:     %.3f s, %.1f times as fast as CTest (%.3f s)\n",
            device, best["few"] / 1e6, best["ctest"] / best["few"], best["ctest"] / 1e6
        printf "10,000 cases on %s: %.2f s, %.0f times as long as 64\n",
            device, best["many"] / 1e6, best["many"] / best["few"]
        if (device == "sim")
            print "There is no GPU here. A process on sim makes no CUDA context, the cost that suites save."
    }' figures
