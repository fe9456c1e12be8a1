# Programs that are too big for the simulator, and those that hang.
targets:
  sim-tells-a-big-program-from-a-hang:
    devices: cpu
    timeout: 3m
    tags: [sim, big]
    hide: nvcc
    sweep: {ENGINE: [ptx, source]}
    command: |
      . suites/sim/steps.sh
      sample big; uses_engine "$ENGINE"; export GPUTEST_SIM_THREADS=1
      exits 1 run -j 6 --no-coverage overruns complains hangs loops small budgeted
      case_is overruns sim failed global-oob; case_is complains sim failed assertion
      case_is hangs sim failed timeout; case_is loops sim failed timeout
      case_is budgeted sim skipped sim-too-slow
      case_has budgeted sim message "2 launches were checked in full, and"
      steps=$(field small sim .work); [ "$steps" -gt 0 ] || fail "no steps were counted"
      GPUTEST_SIM_THREADS=3 exits 0 run --no-coverage small; equal "$(field small sim .work)" "$steps"
      exits 3 run big; case_is big sim skipped sim-too-slow
      says "kernel 'iterate' was still making progress"; says "of the 1073741824 blocks of the next"
      says "lines of big.cu on sim: "; says "-$(line_of big.cu 'x < 0'), "
      # The first launch runs the line 409,600 times, so the rest are from the one that was stopped.
      [ "$(hits big.cu '// reached')" -gt 409600 ] || fail "the last launch has no coverage"
      equal "$(hits big.cu '// not reached')" 0

  sim-tells-a-long-block-from-a-hang:
    devices: cpu
    timeout: 3m
    tags: [sim, big]
    hide: nvcc
    command: |
      . suites/sim/steps.sh
      sample big; uses_engine ptx; export GPUTEST_SIM_THREADS=1
      exits 1 run -j 8 long long-for-its-time endless
      for loop in counted strided nested; do case_is long/LOOP=$loop sim skipped sim-too-slow; done
      case_is long-for-its-time sim skipped sim-too-slow
      [ "$(hits loops.cu '// counted')" -gt 0 ] || fail "the block that was stopped has no coverage"
      for loop in no_step wrapped_bound never_converges probes_a_full_table; do
        case_is endless/LOOP=$loop sim failed timeout
        case_has endless/LOOP=$loop sim message "kernel '$loop' was in a loop here"
      done
