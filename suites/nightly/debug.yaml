# `gputest debug`, beyond suites/sim/debug.yaml.
targets:
  debug-stops-at-each-kind-of-finding:
    devices: cpu
    timeout: 4m
    tags: [nightly, sim, debug]
    hide: nvcc
    command: |
      . suites/sim/debug_steps.sh
      gputest debug fill --print >start.sh; echo 'print at' | runs 0 sh start.sh; says '$1 = 40'
      debugs collide 'print mine'; says '$1 = 101'
      debugs read_unset 'print from'; says '$1 = 2'
      debugs insist 'print twice'; says '$1 = 6'
      debugs diverge 'print limit'; says '$1 = 42'
      debugs script 'print at'; says '$1 = 40'
      debugs suite 'print at'; says "debugging suite/extra=0"; says '$1 = 8'
      exits 2 debug '*' --print
