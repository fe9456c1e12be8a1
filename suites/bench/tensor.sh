#!/usr/bin/env bash
# Checked products of halves on tensor cores, in CPU time over that of a plain loop over floats,
# which comes from a build with -O2 and no checks.
set -euo pipefail
here=$(dirname "$(realpath "$0")")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

gputest-nvcc --sim-engine=ptx -O2 "$here/tensor.cu" -o plain
gputest-nvcc --sim-engine=ptx -O2 --sim-checks "$here/tensor.cu" -o checked
loop=$(./plain loop)
./checked | awk -v loop="$loop" '{ text = text sprintf("%s%s %.2f", NR > 1 ? ", " : "", $1, $2 / loop) }
    END { print "checked tensor cores, over a plain loop: " text }'
