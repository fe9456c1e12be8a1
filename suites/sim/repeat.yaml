# --repeat and --schedule.
targets:
  repeat-tries-other-schedules:
    devices: cpu
    timeout: 3m
    tags: [sim, repeat]
    hide: nvcc
    sweep: {ENGINE: [ptx, source]}
    command: |
      . suites/sim/steps.sh
      sample order; uses_engine "$ENGINE"
      exits 0 run --no-coverage
      exits 1 run --no-coverage --repeat 4 --verbose; junit_is_sound
      case_is chain sim passed; case_is blocks sim failed assertion; case_has blocks sim flaky true
      case_has blocks sim message "of 4 runs; to get this one again, use --schedule 2"
      case_has warps sim flaky true; case_is sum sim passed
      orders=$(sed -n 's/^blocks on sim | order //p' "$printed")
      equal "$(echo "$orders" | sort -u | wc -l)" 4
      exits 1 run --no-coverage --schedule 4 blocks; says "order $(echo "$orders" | tail -n 1)"
      equal "$(field blocks sim .flaky)" null

  work-that-timing-decides-is-not-counted:
    devices: cpu
    timeout: 3m
    tags: [sim, repeat]
    hide: nvcc
    command: |
      . suites/sim/steps.sh
      sample order; uses_engine ptx; export GPUTEST_SIM_THREADS=2
      sed -i 's/devices: sim/&, sim: {checks: off}/' gputest.yaml
      exits 0 run --no-coverage chain sum
      equal "$(field chain sim .work) $(field sum sim '.work > 0')" "null true"
