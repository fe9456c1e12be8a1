# Other ways to build gputest.
x-test: &test {devices: cpu, timeout: 10m, tags: [nightly, builds]}

targets:
  sim-has-portable-fibers:
    <<: *test
    command: |
      . suites/sim/steps.sh
      project
      runs 0 cmake -S "$repo" -B . -G Ninja -DCMAKE_BUILD_TYPE=None -DGPUTEST_PORTABLE_FIBERS=ON -DGPUTEST_TESTS=OFF
      runs 0 ninja -j 1 gputest-nvcc
      PATH=$PWD/bin:$PATH
      uses_engine source
      behaves features/waiting
      nm "$GPUTEST_TMP/program" | grep -q swapcontext || fail "it does not use ucontext"
