# CUDA's libraries on the simulator.
x-test: &test {devices: cpu, timeout: 3m, tags: [sim, sim-libraries]}

targets:
  libraries-compute:
    <<: *test
    env: {GPUTEST_SIM_GPUS: "4", GPUTEST_SIM_CHECKS: leak=off}
    sweep: {LIBRARY: [blas, blas_lt]}
    command: . suites/sim/steps.sh; behaves "libraries/$LIBRARY" --sim-checks

  libraries-tell-the-checks-what-they-use:
    <<: *test
    command: |
      . suites/sim/steps.sh
      sample libraries
      compile --sim-checks defects.cu -o defects
      runs 0 ./defects; equal "$(cat "$printed")" ""
      for name in $(sed -n 's/.*if (is("\(.*\)")).*/\1/p' defects.cu); do
        runs 70 ./defects "$name"
        says "defects.cu:$(grep -n "// $name\$" defects.cu | cut -d: -f1): error: ${name%:*}"
      done
      compile defects.cu -o unchecked
      runs 70 ./unchecked global-oob
      says "cublasSgemv reads 284 bytes from the start of 'A', but its allocation ends after 256"

  libraries-have-the-toolkits-prototypes:
    <<: *test
    command: |
      . suites/sim/steps.sh
      needs_cuda_13
      cd "$GPUTEST_TMP"
      for header in $(sed -n 's/^header \(.*\.h\):.*/\1/p' "$repo"/sim/libraries/*/*.api); do
        [ -f "$theirs/$header" ] || continue
        { echo "#include <$header>"; echo '#define gt_sim_blas_half __half_raw'
          sed -n '/^GT_SIM_BEGIN_C/,/^GT_SIM_END_C/p' "$toolkit/include/$header" | grep -v GT_SIM_ || true
        } >both.c
        runs 0 gcc -w -fsyntax-only -I"$theirs" both.c
      done
