# CUDA's libraries on the simulator.
x-test: &test {devices: cpu, timeout: 3m, tags: [sim, sim-libraries]}

targets:
  libraries-compute:
    <<: *test
    env: {GPUTEST_SIM_GPUS: "4", GPUTEST_SIM_CHECKS: leak=off}
    sweep: {LIBRARY: [blas, blas_lt, fft, nccl, nvml, solver, sparse]}
    command: |
      . suites/sim/steps.sh
      compile --sim-checks "$samples/libraries/$LIBRARY.cu" -o "$GPUTEST_TMP/program"
      "$GPUTEST_TMP/program" >"$printed" 2>&1 || { says "LAPACK, which is not installed"; skip "LAPACK is not installed"; }
      has_passed
      if [ "$LIBRARY" = blas_lt ]; then # its products need no BLAS, which this hides
        : >"$GPUTEST_TMP/liblapack.so.3"
        runs 0 env LD_LIBRARY_PATH="$GPUTEST_TMP" "$GPUTEST_TMP/program"; has_passed
      fi

  libraries-draw-random-numbers-in-kernels:
    <<: *test
    env: {GPUTEST_SIM_CHECKS: leak=off}
    sweep: {ENGINE: [source, ptx]}
    command: |
      . suites/sim/steps.sh
      if [ "$ENGINE" = ptx ]; then needs_ptx; fi
      behaves libraries/rand --sim-checks --sim-engine="$ENGINE"

  libraries-give-curands-own-sequences:
    <<: *test
    command: |
      . suites/sim/steps.sh
      needs_cuda_13
      [ -f "$theirs/curand.h" ] || skip "the toolkit has no cuRAND"
      sample libraries
      compile rand_script.c -lcurand -o ours
      runs 0 gcc -I"$theirs" rand_script.c -L"$theirs/../lib" -L"$theirs/../lib64" -lcurand -o theirs
      ./ours >ours.txt 2>"$printed"
      LD_LIBRARY_PATH="$theirs/../lib:$theirs/../lib64" ./theirs >theirs.txt
      runs 0 python3 "$repo/suites/sim/same_numbers.py" ours.txt theirs.txt

  sim-has-the-toolkits-tiny-floats:
    <<: *test
    command: |
      . suites/sim/steps.sh
      sample libraries
      compile tiny_floats.cpp -o ours
      runs 0 ./ours; says "3.5: 6 16 13 5 16 13 "
      needs_cuda_13
      runs 0 g++ -I"$theirs" tiny_floats.cpp -o theirs
      ./ours >ours.txt; ./theirs >theirs.txt
      runs 0 diff ours.txt theirs.txt

  libraries-stop-a-program-only-at-a-call-that-is-reached:
    <<: *test
    command: |
      . suites/sim/steps.sh
      sample libraries
      runs 0 cmake -S . -B build -G Ninja -DCUDAToolkit_ROOT="$toolkit" -DCMAKE_BUILD_TYPE=Debug
      runs 0 cmake --build build
      prints "not reached" build/absent none
      for library in cuDNN NPP nvJPEG CUPTI cuFFTW processes; do
        runs 70 build/absent $library
        says "absent.cpp:$(line_of absent.cpp "// $library"): error: sim-unsupported: "; says "$library ("
      done
      prints "gputest simulated GPU" build/name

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
      says "cusparseXcoo2csr finds 0 at position 0 of the row indices, where it needs one from 1 to 8"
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
        sed -n '/^GT_SIM_BEGIN_C/,/^GT_SIM_END_C/{/GT_SIM_/!p;}' "$toolkit/include/$header" >ours.h
        if [ -f "$theirs/$header" ] && [ -s ours.h ]; then
          runs 0 gcc -w -fsyntax-only -Dgt_sim_blas_half=__half_raw -I"$theirs" -include "$header" -x c ours.h
        fi
      done
