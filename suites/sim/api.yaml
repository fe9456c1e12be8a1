# The runtime API and cuBLAS against CUDA's documentation: error codes and binary layouts.
x-test: &test {devices: cpu, timeout: 3m, tags: sim}

targets:
  sim-api-has-cuda-13-layouts:
    <<: *test
    command: |
      . suites/sim/steps.sh
      needs_program nvcc; needs_program clang
      theirs=$(dirname "$(realpath "$(command -v nvcc)")")/../include
      grep -qs 'define CUDART_VERSION  *13' "$theirs/cuda_runtime_api.h" || skip "nvcc is not from CUDA 13"
      runs 0 python3 suites/sim/api_layouts.py "$toolkit/include" "$theirs" "$GPUTEST_TMP"

  sim-api-fails-where-cuda-does:
    <<: *test
    env: {GPUTEST_SIM_GPUS: "2"}
    command: . suites/sim/steps.sh; behaves features/errors
