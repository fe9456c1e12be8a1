#!/usr/bin/env bash
# Times `gputest explain` on logs of 100 MB, and shows its peak memory. Needs gputest on PATH.
set -euo pipefail
cd "$(dirname "$0")/../.."
log=$(mktemp)
trap 'rm -f "$log"' EXIT

# Repeats standard input up to 100 MB.
fill() {
    { yes -- "$(cat)" || true; } | head -c 100000000
}

measure() {
    /usr/bin/time -f "$1: %e s (%U s of CPU), %M KB" gputest explain --json "$log" >/dev/null
}

fill >"$log" <<'END'
2025-05-17T12:30:40.1634013Z epoch 3 step 1200 | loss 0.4172 | lr 3.0e-4 | 812 samples/s on cuda:0
2025-05-17T12:30:40.1734013Z [ 41%] Building CUDA object src/CMakeFiles/core.dir/reduce.cu.o
2025-05-17T12:30:40.1834013Z tests/test_layers.py::test_forward[cuda-float16] PASSED       [ 41%]
END
measure "a CI log"
head -c 50000000 "$log" | iconv -f utf-8 -t utf-16 >"$log.16" && mv "$log.16" "$log"
measure "the same in UTF-16"
cat fixtures/logs/*.log | fill >"$log"
measure "nothing but failures"
echo 'SKIPPED [1] tests/test_kernels.py:8: No CUDA GPUs are available' | fill >"$log"
measure "nothing but skips"
echo 'ok' | fill >"$log"
measure "lines of two letters"
echo 'CUDA error: no such file or directory, failed to open library nvcc torch' | fill | tr '\n' ' ' >"$log"
measure "one line of near misses"
head -c 100000000 /dev/urandom >"$log"
measure "random bytes"
: >"$log"
measure "an empty log"
