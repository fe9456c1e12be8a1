# The runtime API and cuBLAS against CUDA's documentation: error codes and binary layouts.
x-test: &test {devices: cpu, timeout: 3m, tags: sim}

targets:
  sim-api-has-cuda-13-layouts:
    <<: *test
    command: |
      . suites/sim/steps.sh
      needs_cuda_13; needs_program clang
      runs 0 python3 suites/sim/api_layouts.py "$toolkit/include" "$theirs" "$GPUTEST_TMP"

  sim-api-fails-where-cuda-does:
    <<: *test
    env: {GPUTEST_SIM_GPUS: "2"}
    command: . suites/sim/steps.sh; behaves features/errors

  sim-links-what-harnesses-refer-to-weakly:
    <<: *test
    command: |
      . suites/sim/steps.sh
      project
      echo 'int main() { return cudaGetLastError(); }' >least.cu
      compile --sim-checks least.cu -o least
      names=$(sed -En 's/.*\b(gt_sim_[a-z_]+)\(.*weak.*/\1/p' "$repo"/kernels/*/*.c | grep -v _coverage_) # which comes with any counters
      [ -n "$names" ] || fail "no weak reference was found"
      for name in $names; do nm least | grep -q " T $name$" || fail "$name is not linked"; done

  sim-work-may-wait-for-the-host:
    <<: *test
    command: . suites/sim/steps.sh; behaves features/stalls; behaves features/stalls --sim-checks
