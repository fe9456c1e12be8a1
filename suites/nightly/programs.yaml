# Programs that suites/sim also runs, in their other builds. Those in correct/ come with what they printed on an H100.
x-test: &test {devices: cpu, timeout: 5m, tags: [nightly, sim]}

targets:
  sim-prints-what-a-gpu-does:
    <<: *test
    sweep: {SOURCE: ../../fixtures/sim/correct/*.cu, ENGINE: [ptx, source]}
    args: [$SOURCE, $ENGINE]
    command: [sh, -c, '. suites/sim/steps.sh; uses_engine "$1"; behaves "correct/$(basename "$0" .cu)"']

  checks-pass-each-feature:
    <<: *test
    hide: nvcc
    env: {GPUTEST_SIM_GPUS: "2", GPUTEST_SIM_CHECKS: leak=off}
    sweep: {FEATURE: [language, waiting, cub, thrust]}
    args: [$FEATURE]
    command: [sh, -c, '. suites/sim/steps.sh; behaves "features/$0" --sim-checks']
