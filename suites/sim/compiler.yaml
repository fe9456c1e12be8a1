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

  sim-builds-under-find-package-cuda:
    <<: *test
    command: |
      . suites/sim/steps.sh
      sample project
      runs 0 cmake -B out -DOLD_STYLE=ON -DCUDA_TOOLKIT_ROOT_DIR="$toolkit"
      runs 0 cmake --build out; prints "30 30 cudaSuccess" out/app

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
      runs 1 gputest-nvcc -ptx sum.cu; says "sim-unsupported: compiling to PTX"
      runs 0 gputest-nvcc --version; says "It is not NVIDIA's compiler"
