# The ptx front end's compiler, and the choice between the two front ends.
x-test: &test {devices: cpu, hide: nvcc, timeout: 5m, tags: [sim, sim-front-ends]}
x-clangs: &clangs {GPUTEST_SIM_CLANG: [clang-18, clang-19, clang-22]}

targets:
  ptx-gets-nvccs-dialect-right:
    <<: *test
    command: |
      . suites/sim/steps.sh
      needs_ptx; needs_thrust; sample dialect
      exits 1 run ./*.cu --device sim --no-coverage
      tail -n +2 expected.tsv | while read -r file status cause line; do
        name=${file%.cu}
        equal "$name $(field "$name" sim '.status + " " + .engine')" "$name $status ptx"
        [ "$cause" = - ] || case_is "$name" sim "$status" "$cause"
        [ "$line" = - ] || equal "$name $(field "$name" sim .line)" "$name $line"
      done

  ptx-mends-what-clang-refuses:
    <<: *test
    sweep: *clangs
    command: |
      . suites/sim/steps.sh
      needs_ptx; behaves front_end/mended --sim-engine=ptx --sim-checks

  ptx-mends-a-file-that-renumbers-its-lines:
    <<: *test
    command: |
      . suites/sim/steps.sh
      needs_ptx; project
      printf '#line 40 "k.py"\n__global__ void k() {}\nint main() { k<< <1, 1>> >(); }\n' >k.cu
      runs 0 gputest-nvcc --sim-engine=ptx -c k.cu
      echo 'int wrong = unknown;' >>k.cu
      runs 1 gputest-nvcc --sim-engine=ptx -c k.cu; says k.py:42

  ptx-loses-no-defect-to-the-optimiser:
    <<: *test
    sweep: *clangs
    command: |
      . suites/sim/steps.sh
      needs_ptx; sample front_end
      compile --sim-engine=ptx --sim-checks -O3 kept.cu -o kept
      for kernel in 0 1 2 3 4 5 6; do
        runs 70 ./kept $kernel
        found=$(sed -En 's/^.*kept.cu:([0-9]+): error: ([a-z-]+):.*/\1:\2/p' "$printed" | head -n 1)
        grep -noP "finds: $kernel \\K[a-z-]+" kept.cu | grep -qx "$found" || fail "kernel $kernel: found '$found'"
      done
      runs 70 ./kept 2; says "in 'fill', called at"; says "kept.cu:$(line_of kept.cu 'fill(values, 5)')"
      runs 0 ./kept 7

  ptx-counts-lines-for-the-host-compilers-gcov:
    <<: *test
    sweep: {COMPILER: [g++, clang++]}
    command: |
      . suites/sim/steps.sh
      needs_ptx; sample front_end
      gcov=gcov; [ "$COMPILER" = g++ ] || { needs_program llvm-cov; gcov="llvm-cov gcov"; }
      compile --sim-engine=ptx -ccbin "$COMPILER" -O2 -Xcompiler --coverage counted.cu -o app
      for times in 1 2; do
        runs 0 ./app; runs 0 $gcov -t app-counted.gcda
        awk -F: -v times=$times '/\/\/ runs [0-9]/ && !seen[$2 + 0]++ { checked++; n = split($0, words, " ")
          if ($1 + 0 != words[n] * times || $1 ~ /-/) { print; bad = 1 } } END { exit bad || checked != 21 }' "$printed" ||
          fail "those counts are wrong after $times runs"
      done

  calls-across-spaces-fail-to-build:
    <<: *test
    command: |
      . suites/sim/steps.sh
      needs_ptx; project
      refuses() { echo "$1" >a.cu; runs 1 gputest-nvcc -c a.cu; says "a.cu:1:"; says "$2"; never_says "source front end"; }
      refuses 'int h(); inline __device__ int f() { return h(); } __global__ void k(int *x) { *x = f(); }' "from __device__ function"
      refuses '__device__ int d() { return 1; } int main() { return d(); }' "from __host__ function"
      refuses 'int g; __global__ void k() { g = 1; }' "__host__ variable"

  auto-falls-back-and-says-so:
    <<: *test
    command: |
      . suites/sim/steps.sh
      needs_ptx; project
      cat >gcc_only.cu <<'END'
      __global__ void theirs(int *x) { *x += 1; }
      __global__ void ours(int *x);
      void both(int *x, int n) { int sized[n] = {0}; theirs<<<1, 1>>>(x + sized[0]); ours<<<1, 1>>>(x); }
      END
      cat >main.cu <<'END'
      __global__ void theirs(int *x);
      __global__ void ours(int *x) { *x += 10; }
      void both(int *x, int n);
      int main(int argc, char **) {
        int *x; cudaMallocManaged(&x, 4); *x = 0;
        ours<<<1, 1>>>(x);
        if (argc > 1) { theirs<<<1, 1>>>(x); both(x, 1); }
        cudaDeviceSynchronize();
        int is_wrong = *x != (argc > 1 ? 22 : 10);
        return cudaFree(x) || is_wrong;
      }
      END
      compile -c gcc_only.cu; says "goes through the source front end"; says "gcc_only.cu:3: variable-sized object"
      runs 1 gputest-nvcc --sim-engine=ptx -c gcc_only.cu; says "variable-sized object"
      cat >gputest.yaml <<'END'
      targets:
        pure: &pure {sources: [main.cu, gcc_only.cu], devices: sim}
        mixed: {<<: *pure, args: [both]}
        chosen: {<<: *pure, args: [both], sim: {engine: source}}
      END
      exits 0 run
      results '[.cases[] | select(.device == "sim") | .target + " " + .engine] | sort == ["chosen source", "mixed source", "pure ptx"]'
      says "2 cases on sim ran through the source front end"; says "clang refused gcc_only.cu"; says "it cannot see"
      equal "$(hits main.cu '*x += 10')" 5; equal "$(hits gcc_only.cu '*x += 1;')" 4
      cp -R "$reports" part; exits 0 merge part --reports merged
      reports=merged results '[.cases[] | select(.device == "sim") | .target + " " + .engine] | sort == ["chosen source", "mixed source", "pure ptx"]'

  a-machine-without-clang-gets-source:
    <<: *test
    command: |
      . suites/sim/steps.sh
      needs_ptx; project
      printf '__global__ void k() {}\nint main() { k<<<1, 1>>>(); }\n' >a.cu
      exits 0 run a.cu --device sim; equal "$(field a sim .engine)" ptx; never_says "front end"
      export GPUTEST_SIM_CLANG="$PWD/clang"
      printf '#!/bin/sh\necho 14.0.6\n' >clang; chmod +x clang
      exits 0 run a.cu --device sim; equal "$(field a sim .engine)" source; says "is version 14.0.6"
      GPUTEST_SIM_ENGINE=ptx exits 3 run a.cu --device sim; case_is a sim skipped host-compiler-missing
      printf '#!/bin/sh\ncase $1 in -dump*) echo 30.0.0 ;; *) echo "error: no such target" >&2; exit 1 ;; esac\n' >clang
      exits 0 doctor; says "the source front end, since $PWD/clang failed a trial compile: no such target"
      GPUTEST_SIM_ENGINE=fast runs 1 gputest-nvcc -c a.cu; says "must be auto, ptx or source"

  ptx-takes-a-builds-options:
    <<: *test
    command: |
      . suites/sim/steps.sh
      needs_ptx; project; export GPUTEST_SIM_ENGINE=ptx
      mkdir 'a b'; echo '#define FACTOR 3' >'a b/device.h'
      cat >a.cu <<'END'
      #ifdef __CUDA_ARCH__
      #include "a b/device.h"
      static_assert(__CUDA_ARCH__ == WANTED, "");
      #else
      #define FACTOR 0
      #endif
      __global__ void k(float *x) { float product = x[0] * x[1]; x[2] = (product + x[3]) / x[FACTOR + 1]; }
      END
      compile -DWANTED=900 -Xcompiler -fno-gnu-unique,-flto,-Werror -MD -MP -c a.cu
      grep -qxF './a\ b/device.h:' a.d || grep -qxF 'a\ b/device.h:' a.d || fail "$(cat a.d)"
      compile -DWANTED=900 -Xcompiler -fno-gnu-unique -E a.cu; says "void k(float *x)"
      has() { grep -q "$1" a.ptx || fail "no $1 in $(cat a.ptx)"; }
      compile -DWANTED=1200 -arch=sm_120 -ptx a.cu; has '.target sm_120'; has fma.rn.f32; has div.rn.f32
      compile -DWANTED=900 -fmad=false -ptx a.cu; has mul.rn.f32
      compile -DWANTED=900 --use_fast_math -ptx a.cu; has fma.rn.ftz.f32; has div.approx.ftz.f32

  ptx-needs-no-library-for-device-code:
    <<: *test
    command: |
      . suites/sim/steps.sh
      needs_ptx; behaves front_end/whole --sim-engine=ptx

  ptx-runs-openmp-on-gnus-runtime:
    <<: *test
    command: |
      . suites/sim/steps.sh
      needs_ptx; behaves front_end/openmp --sim-engine=ptx --sim-checks -Xcompiler -fopenmp
      project; printf 'void f(int &x) {\n#pragma omp task\nx++; }' >a.cu
      compile -Xcompiler -fopenmp -c a.cu; says "needs __kmpc_omp_task"

  ptx-links-with-gccs-objects:
    <<: *test
    command: |
      . suites/sim/steps.sh
      needs_ptx; project; export GPUTEST_SIM_ENGINE=ptx
      echo '#include <type_traits>
      template <class T, std::enable_if_t<std::is_integral_v<T>, int> = 0> T twice(T x);' >twice.h
      echo '#include "twice.h"
      template <class T, std::enable_if_t<std::is_integral_v<T>, int>> T twice(T x) { return 2 * x; }
      template int twice(int);' >twice.cpp
      echo '#include "twice.h"
      int (*call)(int) = twice<int>;
      __global__ void k() { delete new int; }
      int main() { k<<<1, 1>>>(); return call(21); }' >main.cu
      compile -std=c++20 -Xcompiler -fsanitize=undefined main.cu twice.cpp; runs 42 ./a.out

  ptx-survives-its-cache:
    <<: *test
    command: |
      . suites/sim/steps.sh
      needs_ptx; project; export XDG_CACHE_HOME="$PWD/cache" GPUTEST_SIM_ENGINE=ptx
      echo '__global__ void k() { assert(false); } int main() { k<<<1, 1>>>(); return cudaDeviceSynchronize() != 0; }' >a.cu
      compile -include cassert a.cu; runs 1 ./a.out
      for header in cache/gputest/nvcc/*.pch; do echo damaged >"$header"; done
      compile -include cassert a.cu; runs 1 ./a.out
      XDG_CACHE_HOME=/dev/null/none compile -include cassert -DNDEBUG a.cu; runs 0 ./a.out
