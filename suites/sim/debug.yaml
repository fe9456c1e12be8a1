# `gputest debug`. gdb takes its commands from standard input.
targets:
  debug-stops-at-the-first-finding:
    devices: cpu
    timeout: 4m
    tags: [sim, debug]
    hide: nvcc
    command: |
      . suites/sim/steps.sh
      needs_program gdb; needs_ptx; sample debug; unset GPUTEST_SIM_ENGINE
      gdb -q -batch -ex run true 2>&1 | grep -q 'exited normally' || skip "gdb cannot trace a program here"
      # debugs NAME COMMAND...
      debugs() { name=$1; shift; printf '%s\n' "$@" >commands; exits 0 debug "$name" <commands; }

      exits 0 debug fill --print; says "COUNT=40"; says "echo up"; [ ! -e log ] || fail "--print ran a fixture"
      gputest debug fill --print >start.sh; echo 'print at' | runs 0 sh start.sh; says '$1 = 40'
      debugs fill 'print at' up 'print n + threadIdx.x'; says "fill on sim"; says '$1 = 40'; says '$2 = 48'
      equal "$(tail -n 1 log)" down
      debugs collide 'print mine'; says '$1 = 101'
      debugs read_unset 'print from'; says '$1 = 2'
      debugs insist 'print twice'; says '$1 = 6'
      debugs script 'print at'; says '$1 = 40'
      debugs overflow; says "does not see this finding"; says "argument 2: 70000"; says "of 160 bytes"
      debugs suite 'print at'; says "debugging suite/extra=0"; says '$1 = 8'
      exits 2 debug; exits 2 debug nothing; exits 2 debug '*' --print
