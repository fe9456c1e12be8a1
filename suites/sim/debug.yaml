# `gputest debug`.
targets:
  debug-stops-at-the-first-finding:
    devices: cpu
    timeout: 4m
    tags: [sim, debug]
    hide: nvcc
    command: |
      . suites/sim/debug_steps.sh
      exits 0 debug fill --print; says "COUNT=40"; says "echo up"; [ ! -e log ] || fail "--print ran a fixture"
      debugs fill 'print at' up 'print n + threadIdx.x'; says "fill on sim"; says '$1 = 40'; says '$2 = 48'
      equal "$(tail -n 1 log)" down
      debugs overflow 'info args'; says "does not see this finding"; says "argument 2: 70000"; says "of 160 bytes"; says " = 70000"
      exits 2 debug; exits 2 debug nothing
