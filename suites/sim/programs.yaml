# Whole programs. Those in correct/ come with what they printed on an H100; the rest check themselves.
x-test: &test {devices: cpu, timeout: 3m, tags: sim}

targets:
  sim-prints-what-a-gpu-does:
    <<: *test
    sweep: {SOURCE: ../../fixtures/sim/correct/*.cu}
    args: [$SOURCE]
    command: [sh, -c, '. suites/sim/steps.sh; behaves "correct/$(basename "$0" .cu)"']

  sim-has-the-feature:
    <<: *test
    env: {GPUTEST_SIM_GPUS: "2"}
    sweep:
      FEATURE: [language, waiting, intrinsics, library, memory, graphs, cub, cublas, thrust]
      FLAGS: [-O2, -G, -ccbin=clang++]
    args: [$FEATURE, $FLAGS]
    command: [sh, -c, '. suites/sim/steps.sh; behaves "features/$0" "$1"']

  sim-works-with-clang:
    <<: *test
    command: |
      . suites/sim/steps.sh
      for name in coop_tiles_reduce half_bfloat16_axpy host_device_dual_path math_function_survey \
          partial_warp_scan sobel_texture_object; do
        behaves correct/$name -ccbin clang++
      done

  sim-needs-no-second-core:
    <<: *test
    command: |
      . suites/sim/steps.sh
      behaves features/waiting
      for count in 1 7; do prints passed env GPUTEST_SIM_THREADS=$count "$GPUTEST_TMP/program"; done

  sim-has-portable-fibers:
    <<: *test
    command: |
      . suites/sim/steps.sh
      project
      runs 0 cmake -S "$repo" -B . -G Ninja -DCMAKE_BUILD_TYPE=None -DGPUTEST_PORTABLE_FIBERS=ON -DGPUTEST_TESTS=OFF
      runs 0 ninja -j 1 gputest-nvcc
      PATH=$PWD/bin:$PATH
      behaves features/waiting
      nm "$GPUTEST_TMP/program" | grep -q swapcontext || fail "it does not use ucontext"
