# Device code that files share, and what gputest-nvcc refuses of it.
x-test: &test {devices: cpu, hide: nvcc, timeout: 5m, tags: [sim, sim-linking]}

targets:
  front-ends-share-device-code:
    <<: *test
    command: |
      . suites/sim/steps.sh
      needs_ptx; sample mixed; wanted="started 124 85 7 0"
      runs 0 make NVCC=gputest-nvcc TOOLKIT="$toolkit"; prints "$wanted" ./app
      runs 0 make -q; compile libapp.a -o again; never_says warning; prints "$wanted" ./again
      # What was replaced in one program still works in another.
      echo '__device__ int thrice(int); __global__ void k(int *x) { *x = thrice(-2); }
      int main() { int *x; cudaMallocManaged(&x, 4); k<<<1, 1>>>(x); cudaDeviceSynchronize(); return *x; }' >pure.cu
      ar rcsT libthin.a leaf.o library.o
      compile --sim-checks -rdc=true pure.cu -L. -lthin -o pure; never_says warning; runs 6 ./pure
      compile --sim-engine=ptx -dc leaf.cu
      runs 1 gputest-nvcc leaf.o library.o; says "undefined reference to \`main'"
      runs 1 gputest-nvcc leaf.o gcc_only.o library.o; says "leaf.cu was compiled for the ptx front end"

  a-file-that-falls-back-keeps-its-own-inline-functions:
    <<: *test
    sweep: {COMPILER: [g++, clang++]}
    command: |
      . suites/sim/steps.sh
      needs_ptx; sample mixed
      echo '#include "shared.h"
      int main() { int *x; cudaMallocManaged(&x, 4); run_gcc_only(x); cudaDeviceSynchronize(); return *x + side(); }' >a.cu
      echo '#include "shared.h"
      #ifdef __CUDA__
      #error refused
      #endif
      __global__ void k(int *x) { *x = 5 * side(); } void run_gcc_only(int *x) { k<<<1, 1>>>(x); }' >b.cu
      compile -ccbin "$COMPILER" -g --sim-checks a.cu b.cu; runs 5 ./a.out

  sources-that-share-device-code-are-counted:
    <<: *test
    command: |
      . suites/sim/steps.sh
      needs_ptx; sample mixed
      echo 'targets: {app: {sources: "*.cu", devices: sim, cuda_flags: -rdc=true}}' >gputest.yaml
      exits 0 run; says "clang refused gcc_only.cu"; equal "$(field app sim .engine)" source
      equal "$(hits main.cu counted) $(hits leaf.cu 'return -x')" "1 1"; says "coverage  100"

  undefined-device-code-fails-to-link:
    <<: *test
    command: |
      . suites/sim/steps.sh
      needs_ptx; project
      echo '__device__ int twice(int); extern __device__ int far; extern "C" __device__ int plain();
      __global__ void k(int *p) { *p = twice(far); } __device__ int unused() { return plain(); }
      int main() {}' >a.cu
      echo 'extern "C" __device__ int deep(); __device__ int far;
      __device__ int twice(int) { return deep(); }' >b.cu
      echo 'extern "C" __device__ int deep() { return 1; }' >c.cu
      compile -dc a.cu b.cu c.cu
      runs 1 gputest-nvcc a.o -Xlinker --gc-sections; says "a.cu:2"; says "twice(int)"; says far.device; never_says plain
      runs 1 gputest-nvcc a.o b.o; says "b.cu:2"; says deep.device
      cp c.o d.o; runs 1 gputest-nvcc a.o b.o c.o d.o; says "multiple definition of \`deep.device'"
      compile -lib b.o c.o -o libbc.a; compile a.o libbc.a
      compile -c a.cu; runs 1 g++ a.o -L"$toolkit/lib64" -lcudart; says "twice(int)"; never_says plain

  malformed-inline-ptx-fails-to-build:
    <<: *test
    command: |
      . suites/sim/steps.sh
      needs_ptx; project
      with() { printf '__device__ void unused() { asm("pause"); }\n__global__ void k(int *x) {\n  asm volatile("%s" : "+r"(*x)); }' "$1" >a.cu; }
      refuses() { with "$1"; runs 1 gputest-nvcc -c a.cu; says "a.cu:3:"; says "$2"; never_says "front end"; }
      refuses 'add.s32 %0, %0;' "malformed PTX: 'add.s32' has too few operands"
      refuses 'add.s32 %0 %0, 1;' "malformed PTX: expected"
      refuses 'frob.s32 %0;' "'frob.s32' is not an instruction"
      with 'tcgen05.fence::before_thread_sync; // %0'; compile -c a.cu
