#!/usr/bin/env bash
# How the checks of streams scale: 100,000 launches over 64 streams against 10,000, and against the
# same launches with stream-race off. Each figure is the best of three runs.
set -euo pipefail
here=$(dirname "$(realpath "$0")")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

best() {
    for _ in 1 2 3; do ./streams "$1"; done | sort -n | head -1
}

gputest-nvcc -O2 --sim-checks "$here/streams.cu" -o streams
echo "$(best 10000) $(best 100000) $(GPUTEST_SIM_CHECKS=stream-race=off best 100000)" | awk '{
    printf "streams, 100,000 launches over 10,000: time %.1f, memory %.1f; ", $3 / $1, $4 / $2
    printf "over stream-race off: time %.1f, memory %.1f\n", $3 / $5, $4 / $6
}'
