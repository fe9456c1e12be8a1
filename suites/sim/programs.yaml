# Whole programs, which check themselves.
x-test: &test {devices: cpu, timeout: 3m, tags: sim}

targets:
  sim-has-the-feature:
    <<: *test
    env: {GPUTEST_SIM_GPUS: "2"}
    sweep:
      FEATURE: [language, waiting, intrinsics, library, memory, graphs, cub, cublas, thrust]
      FLAGS: [-O2, -G, -ccbin=clang++]
    args: [$FEATURE, $FLAGS]
    command: [sh, -c, '. suites/sim/steps.sh; uses_engine source; behaves "features/$0" "$1"']

  ptx-has-the-feature:
    <<: *test
    env: {GPUTEST_SIM_GPUS: "2"}
    sweep: {FEATURE: [language, waiting, intrinsics, library, memory, graphs, cub, cublas, thrust]}
    args: [$FEATURE]
    command: [sh, -c, '. suites/sim/steps.sh; uses_engine ptx; behaves "features/$0"']

  ptx-has-barriers-pipelines-and-clusters:
    <<: *test
    command: |
      . suites/sim/steps.sh; uses_engine ptx; needs_thrust
      behaves features/cooperation --sim-checks -lcuda

  the-toolkit-can-pass-for-cuda-12:
    <<: *test
    command: |
      . suites/sim/steps.sh; project
      CPATH=$(dirname "$(realpath "$(command -v gputest)")")/../lib/gputest/sim/include/cuda-12.6; export CPATH
      cat >k.cu <<'END'
      #include <cuda.h>
      static_assert(CUDA_VERSION == 12060 && CUDART_VERSION == 12060 && __CUDACC_VER_MINOR__ == 6, "");
      static_assert(sizeof(cudaDeviceProp) == 1032 && offsetof(cudaDeviceProp, major) == 360, "");
      int main() { cudaDeviceProp p; return cudaGetDeviceProperties(&p, 0) || p.multiProcessorCount != 132; }
      END
      gputest-nvcc k.cu -o k; ./k
      gputest-nvcc --version | grep -q 'release 12.6,'

  an-instruction-needs-its-architecture:
    <<: *test
    command: |
      . suites/sim/steps.sh; needs_ptx; uses_engine auto; project
      printf '__global__ void k()\n{\n    asm volatile("cp.async.wait_all;");\n}\n' >k.cu
      runs 1 gputest-nvcc -arch=sm_75 -c k.cu
      says "k.cu:3:5: error: 'cp.async.wait_all' needs sm_80 or later, and this is compiled for sm_75"

  # Older architectures lack some of the instructions that the headers would use.
  ptx-has-the-library-on-other-targets:
    <<: *test
    sweep: {ARCH: [sm_75, sm_80]}
    args: [$ARCH]
    command: [sh, -c, '. suites/sim/steps.sh; uses_engine ptx; behaves features/library -arch="$0"']

  kernels-launch-kernels:
    <<: *test
    command: |
      . suites/sim/steps.sh
      for engine in auto source; do
        uses_engine $engine
        behaves features/children -rdc=true
      done

  faults-in-the-device-library-are-at-the-users-line:
    <<: *test
    env: {GPUTEST_SIM_CHECKS: leak=off}
    command: |
      . suites/sim/steps.sh
      uses_engine ptx; sample machine
      compile --sim-checks through_library.cu -o program
      grep -n 'case [0-9]*:' through_library.cu | sed 's/: *case / /; s/:.*//' >cases
      equal "$(wc -l <cases)" 13
      while read -r line number; do
        ./program "$number" >"$printed" 2>&1 || :
        says "through_library.cu:$((line + 1)): error: "
      done <cases

  the-front-ends-agree-on-random-kernels:
    <<: *test
    command: |
      generator=$PWD/suites/sim/random_kernels.py
      . suites/sim/steps.sh
      project
      python3 "$generator" "${GPUTEST_TEST_SEED:-1}" 10 >random.cu
      uses_engine source; compile -w random.cu -o program; ./program >expected
      equal "$(grep -c 'error 0,' expected)" 10
      uses_engine ptx
      for flags in -O2 --sim-checks; do
        compile -w $flags random.cu -o program
        for vectors in avx512 avx2 baseline; do
          GPUTEST_SIM_VECTORS=$vectors ./program >got 2>&1
          diff expected got
        done
      done

  sim-works-with-clang:
    <<: *test
    command: |
      . suites/sim/steps.sh
      uses_engine source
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
