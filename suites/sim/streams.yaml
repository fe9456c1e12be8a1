# The checks of order between pieces of work, and of memory pools.
x-test: &test {devices: cpu, hide: nvcc, timeout: 5m, tags: [sim, sim-checks]}

targets:
  streams-follow-each-rule-of-order:
    <<: *test
    env: {GPUTEST_SIM_GPUS: "2"}
    sweep: {ENGINE: [ptx, source]}
    command: |
      . suites/sim/steps.sh
      project; cp "$repo"/fixtures/checks/streams/* .
      compile -g -Xcompiler -fno-builtin -c host_side.c
      compile --sim-engine="$ENGINE" --sim-checks cases.cu host_side.o -lcublas -o cases
      ./cases >names
      [ "$(wc -l <names)" -gt 35 ] || fail "cases are missing"
      while read -r name cause; do
        runs 0 ./cases "$name" fixed; equal "$name $(cat "$printed")" "$name "
        runs 70 ./cases "$name"
        found=$(sed -En 's/^([a-z_.]+:[0-9]+): (error|warning): ([a-z-]+):.*/\1 \3/p' "$printed" | sort -u)
        equal "$name $found" "$name $(grep -En "/[/*]( \w+)* $name\b" cases.cu host_side.c | cut -d: -f1,2) $cause"
      done <names

  streams-take-the-default-that-was-compiled-for:
    <<: *test
    sweep: {ENGINE: [ptx, source]}
    command: |
      . suites/sim/steps.sh
      project; cp "$repo"/fixtures/checks/streams/default_stream.cu .
      compile --sim-engine="$ENGINE" --sim-checks default_stream.cu -o legacy
      runs 0 ./legacy
      compile --sim-engine="$ENGINE" --sim-checks --default-stream per-thread default_stream.cu -o own
      runs 70 ./own
      says "first: a memset in per-thread default stream 1"
      says "first: kernel 'fill' in per-thread default stream 1"
      says "second: a copy in per-thread default stream 1"
      says "and have stream 1 wait for it with cudaStreamWaitEvent"
      GPUTEST_SIM_CHECKS=stream-race=off runs 0 ./own

  streams-are-checked-without-any-kernel:
    <<: *test
    sweep: {ENGINE: [ptx, source]}
    command: |
      . suites/sim/steps.sh
      project; cp "$repo"/fixtures/checks/streams/no_kernels.cu .
      compile --sim-engine="$ENGINE" --sim-checks no_kernels.cu -o copies
      runs 70 ./copies; says "no_kernels.cu:9: error: stream-race: the host writes"

  streams-may-wait-for-a-value:
    <<: *test
    command: |
      . suites/sim/steps.sh
      needs_ptx; project; cp "$repo"/fixtures/checks/streams/awaited_value.cu .
      compile --sim-checks awaited_value.cu -lcuda -o waits
      runs 0 ./waits; equal "$(cat "$printed")" ""

  graphs-may-not-keep-an-inlined-local:
    <<: *test
    command: |
      . suites/sim/steps.sh
      uses_engine ptx; project; cp "$repo"/fixtures/checks/streams/inlined_local.cu .
      compile -O2 --sim-checks inlined_local.cu -o keeps
      runs 0 ./keeps
      runs 70 ./keeps it; says "inlined_local.cu:4: error: stream-race"; says "has gone out of scope"
