#!/usr/bin/env bash
# The runner's own cost: targets that each run /bin/true, beside CTest and a bare posix_spawn loop.
# All three use every core, and gputest and CTest both write JUnit. Each time is the median of
# five runs, taken in turns: the best would favour the short runs, which a quiet moment can hold.
set -euo pipefail
here=$(dirname "$(realpath "$0")")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
jobs=$(nproc)

for count in 2000 20000; do
    mkdir $count
    {
        echo "targets:"
        seq -f '  t%.0f: {command: [/bin/true], devices: [cpu]}' $count
    } >$count/gputest.yaml
done
seq -f 'add_test(t%.0f /bin/true)' 2000 >2000/CTestTestfile.cmake
cc -O2 -D_GNU_SOURCE "$here/spawn_loop.c" -o spawn_loop

# measure NAME COMMAND...: appends "NAME MICROSECONDS KILOBYTES" to a file.
measure() {
    local name=$1 start=${EPOCHREALTIME/[.,]/}
    shift
    /usr/bin/time -o peak -f %M "$@" >output
    echo "$name $((${EPOCHREALTIME/[.,]/} - start)) $(cat peak)" >>figures
}

# The first run tries the compilers, which later runs do not.
gputest run --config 2000 >output
gputest run --config 20000 >output
for _ in 1 2 3 4 5; do
    measure spawn ./spawn_loop 2000 "$jobs"
    measure ctest ctest --test-dir 2000 -j "$jobs" --output-junit junit.xml
    measure small gputest run --config 2000 -j "$jobs"
    measure large gputest run --config 20000 -j "$jobs"
done

sort -k2n figures | awk '++count[$1] == 3 { time[$1] = $2 }
     $3 > peak[$1] { peak[$1] = $3 }
     END {
         printf "2,000 targets:  %.2f of the time of CTest, %.2f of the spawn loop (CTest: %.2f)\n",
             time["small"] / time["ctest"], time["small"] / time["spawn"], time["ctest"] / time["spawn"]
         printf "20,000 targets: %.1f times as long as 2,000, in %.0f MB\n",
             time["large"] / time["small"], peak["large"] / 1024
     }'
