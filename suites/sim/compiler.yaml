# gputest-nvcc in the place of nvcc. The project has a C host file and two files of device code.
x-test: &test {devices: cpu, timeout: 3m, tags: sim}

targets:
  sim-builds-with-make:
    <<: *test
    sweep: {NVCC_CCBIN: [g++, clang++]}
    args: [$NVCC_CCBIN]
    command:
      - sh
      - -c
      - |
        . suites/sim/steps.sh
        sample project; export NVCC_CCBIN="$0" NVCC=gputest-nvcc
        runs 0 make; prints "30 30 cudaSuccess" ./app
        runs 0 make -q
        runs 0 make -n -W scale.h; says scale.cu; never_says sum.cu

  sim-builds-as-cmakes-cuda-compiler:
    <<: *test
    command: |
      . suites/sim/steps.sh
      sample project
      runs 0 cmake -B out -G Ninja -DCMAKE_CUDA_COMPILER="$(command -v gputest-nvcc)" -DCMAKE_CUDA_ARCHITECTURES=80
      runs 0 cmake --build out; prints "30 30 cudaSuccess" out/app
      loads_only_our_runtime out/app; loads_only_our_runtime out/libscale.so

  sim-states-versions-where-build-scripts-read-them:
    <<: *test
    command: |
      . suites/sim/steps.sh
      cd "$GPUTEST_TMP"
      stated() { sed -n "s/^#define $2 \([0-9]*\).*/\1/p" "$toolkit/include/$1"; }
      [ "$(stated thrust/version.h THRUST_VERSION)" -ge 300000 ]
      for pair in cuda.h:CUDA_VERSION cuda_runtime_api.h:CUDART_VERSION cub/version.cuh:CUB_VERSION cublas_api.h:CUBLAS_VER_MAJOR; do
        printf '#include <%s>\nstatic_assert(%s == %s);\n' "${pair%:*}" "${pair#*:}" "$(stated "${pair%:*}" "${pair#*:}")"
      done >versions.cu
      compile -c versions.cu

  the-occupancy-calculator-agrees-with-the-runtime:
    <<: *test
    command: |
      . suites/sim/steps.sh; project
      cat >occupancy.cu <<'END'
      #include <assert.h>
      #include <cuda_occupancy.h>
      __global__ void k() {}
      int main()
      {
          cudaDeviceProp properties; cudaGetDeviceProperties(&properties, 0);
          cudaFuncAttributes attributes; cudaFuncGetAttributes(&attributes, k);
          cudaOccDeviceProp gpu = properties; cudaOccFuncAttributes kernel = attributes; cudaOccDeviceState state;
          cudaOccResult result;
          for (int threads = 1, blocks; threads <= 1024; threads += 33) {
              cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, k, threads, threads / 4 * 128);
              assert(!cudaOccMaxActiveBlocksPerMultiprocessor(&result, &gpu, &kernel, &state, threads, threads / 4 * 128));
              assert(result.activeBlocksPerMultiprocessor == blocks);
          }
          int grid, block;
          kernel.numRegs = 96; // 20 warps fit
          assert(!cudaOccMaxPotentialOccupancyBlockSize(&grid, &block, &gpu, &kernel, &state));
          assert(block == 640 && grid == properties.multiProcessorCount);
      }
      END
      compile occupancy.cu; ./a.out

  an-old-standard-gives-way-to-the-installed-cccl:
    <<: *test
    command: |
      . suites/sim/steps.sh
      needs_ptx; needs_thrust; project
      echo 'static_assert(__cplusplus == 201402, "raised");' >plain.cu
      printf '#include <cuda/std/type_traits>\nstatic_assert(cuda::std::is_same<int, int>::value, "");\n' >cccl.cu
      runs 0 gputest-nvcc -std=c++14 -c plain.cu; never_says warning
      runs 0 gputest-nvcc -std=c++14 -c cccl.cu

  sim-links-with-the-host-compiler:
    <<: *test
    sweep: {LINKER: [bfd, gold, lld]}
    command: |
      . suites/sim/steps.sh
      needs_program "ld.$LINKER"; sample project
      compile -c main.c scale.cu sum.cu
      runs 0 g++ -fuse-ld="$LINKER" ./*.o -L"$toolkit/lib64" -lcublas -lcudart -lcuda -lcurand -lnvToolsExt -o app
      if [ "$LINKER" = gold ]; then # which records no folder
        runs 127 ./app; says libgputest_cudart.so; export LD_LIBRARY_PATH="$toolkit/lib64"
      else
        loads_only_our_runtime app
      fi
      cd /; prints "30 30 cudaSuccess" "$OLDPWD/app"

  sim-is-shared-with-pytest:
    <<: *test
    hide: nvcc
    command: |
      . suites/sim/steps.sh
      project
      echo 'extern "C" int take() { void *p; return cudaMalloc(&p, 24); }' >take.cu
      cat >test_take.py <<'END'
      import ctypes
      library = ctypes.CDLL("./libtake.so")
      def test_leaks(): assert library.take() == 0
      def test_is_sound(): pass
      END
      cat >gputest.yaml <<'END'
      targets:
        py:
          framework: pytest
          cuda: {build: nvcc -shared -Xcompiler -fPIC take.cu -o libtake.so}
          command: [/usr/bin/python3, -m, pytest, test_take.py]
          devices: sim
          sim: {checks: {leak: fail}}
      END
      exits 1 run --no-coverage
      results '[.cases[] | select(.target == "py") | .cause // .status] == ["leak", "passed"]'

  sim-builds-under-find-package-cuda:
    <<: *test
    command: |
      . suites/sim/steps.sh
      sample project
      runs 0 cmake -B out -DOLD_STYLE=ON -DCUDA_TOOLKIT_ROOT_DIR="$toolkit"
      runs 0 cmake --build out; prints "30 30 cudaSuccess" out/app

  sim-follows-its-toolkits-system:
    <<: *test
    command: |
      . suites/sim/steps.sh
      project; mkdir -p bin empty lib/gputest/sim; cp "$(command -v gputest-nvcc)" bin; PATH=$PWD/bin:$PATH
      ln -s "$toolkit/include" lib/gputest/sim; echo '__global__ void k() {}' >k.cu
      echo windows >lib/gputest/sim/system
      compile -dryrun -ccbin cl.exe -cudart shared k.cu -ldl; never_says cl.exe; never_says -ldl
      says "g++ "; says "-o a.exe"; says -lcudart_static
      runs 1 gputest-nvcc -dryrun -shared -cudart shared k.cu; says "sim-unsupported: a DLL"
      runs 1 gputest-nvcc -Xcompiler /MD -c k.cu; says "sim-unsupported: cl's option '/MD'"
      runs 1 env PATH="$PWD/empty" bin/gputest-nvcc -ccbin cl -c k.cu; says "needs mingw-w64's g++"
      echo macos >lib/gputest/sim/system
      compile -dryrun -G k.cu; says "dsymutil a.out"; never_says start-group
      echo plan9 >lib/gputest/sim/system
      runs 1 gputest-nvcc -c k.cu; says "the simulator's files are missing"

  sim-stops-gdb-on-kernel-lines:
    <<: *test
    command: |
      . suites/sim/steps.sh
      needs_program gdb; sample project
      compile -G -rdc=true main.c scale.cu sum.cu
      line=$(line_of scale.cu 'stops here')
      runs 0 gdb -nx -batch -ex "break scale.cu:$line if threadIdx.x == 2" -ex run \
        -ex 'print sum' -ex 'print values[2]' -ex 'print blockDim.x' ./a.out
      says "at scale.cu:$line"; says '$1 = 10'; says '$2 = 3'; says '$3 = 4'

  sim-compiles-old-and-new-dialects:
    <<: *test
    command: |
      . suites/sim/steps.sh
      project
      printf '#include <%s>\n' cooperative_groups.h cub/block/block_scan.cuh cublasLt.h cuda.h mma.h >all.cu
      for standard in 11 20; do
        compile -std=c++$standard -Xcompiler -Wall,-Wextra,-Wpedantic,-Werror -c all.cu
      done

  sim-points-at-the-users-mistakes:
    <<: *test
    command: |
      . suites/sim/steps.sh
      sample project
      sed -i 's/factor \* sum/factor * summ/' scale.cu
      runs 1 gputest-nvcc -c scale.cu; says "scale.cu:$(line_of scale.cu summ):"; never_says sim-unsupported
      runs 1 gputest-nvcc -fPIC -c sum.cu; says "write '-Xcompiler -fPIC'"
      runs 1 gputest-nvcc --sim-engine=source -ptx sum.cu; says "sim-unsupported: compiling to PTX"
      runs 0 gputest-nvcc --version; says "It is not NVIDIA's compiler"
