# A figure or a pass means what it says: nothing drops out of it unseen.
x-test: &test {devices: cpu, hide: nvcc, timeout: 3m, tags: figures}

targets:
  unmeasured-kernels-withhold-the-gate:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project
      echo 'int main(void) { return 0; }' >host.c
      printf '#include <cudnn_frontend.h>\n__global__ void k() {}\nint main() { k<<<1, 1>>>(); }\n' >gpu.cu
      cat >CMakeLists.txt <<'END'
      cmake_minimum_required(VERSION 3.19)
      project(p C CUDA)
      enable_testing()
      add_executable(host host.c)
      add_executable(gpu gpu.cu)
      add_test(NAME host COMMAND host)
      add_test(NAME gpu COMMAND gpu)
      END
      git init -q; echo old >.gitignore; mkdir old; cp gpu.cu old
      printf 'targets: {p: {cmake: ., devices: sim}}\ncoverage: {min: 100}\n' >gputest.yaml
      exits 3 run; case_is p/gpu sim skipped sim-unsupported; says "sim did not measure gpu.cu"
      results '.coverage | .gate == "not-judged" and .unmeasured == ["gpu.cu"] and .missing_kernels == ["gpu.cu"]'
      grep -q 'Without gpu.cu' "$reports/index.html"; grep -q gpu.cu "$reports/coverage/index.html"

      mv gpu.cu gpu.cpp; sed -i 's/gpu.cu/gpu.cpp/; $a set_source_files_properties(gpu.cpp PROPERTIES LANGUAGE CUDA)' CMakeLists.txt
      exits 3 run; says "sim did not measure gpu.cpp"; mv gpu.cpp gpu.cu

      printf 'targets: {h: {sources: host.c, devices: cpu}, g: {sources: gpu.cu, devices: sim}}\ncoverage: {min: 100}\n' >gputest.yaml
      for shard in 1 2; do gputest run --shard $shard/2 --reports ../$shard >/dev/null || [ $? = 3 ]; done
      exits 3 merge ../1 ../2; says "sim did not measure gpu.cu"
      sed -i 's/min: 100/&, exclude: gpu.cu/' gputest.yaml
      exits 0 run; results '.coverage.gate == "passed"'
      cp gpu.cu forgotten.cu
      exits 0 run; results '.coverage | .gate == "not-judged" and .unmeasured == ["forgotten.cu"]'

  nvcc-adds-no-lines-of-its-own:
    <<: *test
    hide: []
    command: |
      . suites/e2e/steps.sh
      command -v nvcc >/dev/null || skip "nvcc is not installed"
      project
      cat >t.cu <<'END'
      int uncalled() { return 2; }
      __device__ int helper(int a)
      {
          return a + 1;
      }
      template <class T>
      __global__ void twice(T *x)
      {
          *x = helper(1);
      }
      static __global__ void plain(int *x) {
          *x = 1;
      }
      int main() {
          twice<<<1, 1>>>((int *)0), twice<<<1, 1>>>((long *)0), plain<<<1, 1>>>(0);
      }
      END
      printf 'targets: {t: {sources: t.cu, devices: hidden}}\ncoverage: {min: 100}\n' >gputest.yaml
      exits 1 run
      results '.line_counts[0].lines[:3] == [[1, 0], [14, 1], [15, 1]]'

  a-suite-must-compare-something:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project
      cat >k.cu <<'END'
      __global__ void ones(int n, float *y) { if (threadIdx.x < n) y[threadIdx.x] = 1; }
      __global__ void nop(int n, float *y) {}
      void ref(int n, float *y) {}
      END
      cat >gputest.yaml <<'END'
      x-b: &b {source: k.cu, devices: sim, grid: 1, block: 32, sweep: {n: [0, 8]}}
      kernels:
        nop: {<<: *b, reference: ref, args: {n: {type: int, value: n}, y: {type: float, count: n}}}
        ones: {<<: *b, args: {n: {type: int, value: n}, y: {type: float, count: n, expect: 1}}}
      END
      exits 1 run --no-coverage; case_is nop/n=8 sim error nothing-compared
      case_is ones/n=0 sim passed; case_is ones/n=8 sim passed
      rerun_exits 1; exits 1 run --no-coverage --failed
      exits 0 run --no-coverage ones/n=0

  sanitized-buffers-are-exact-and-uninitialised:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project
      # The simulator's checkers stand in for memcheck and initcheck, and are not told of the buffers.
      cat >k.cu <<'END'
      __global__ void k(int bug, const int *x, int *y)
      {
          int i = threadIdx.x;
          y[i] = x[i + (bug == 1)] + (bug == 2 ? y[i] : 0);
      }
      END
      cat >gputest.yaml <<'END'
      kernels:
        k:
          {source: k.cu, devices: sim, grid: 1, block: 8, sweep: {bug: [0, 1, 2]}, env: {GPUTEST_SANITIZER: memcheck},
           args: {bug: {type: int, value: bug}, x: {type: int, count: 8, fill: 1, expect: 1}, y: {type: int, count: 8, expect: 1}}}
      END
      exits 1 run --no-coverage
      case_is k/bug=0 sim passed; case_is k/bug=1 sim failed global-oob; case_is k/bug=2 sim failed uninit-read

  a-build-that-takes-its-cpu-branch-is-named:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project
      echo 'int main(void) { return 0; }' >main.c
      echo '__global__ void k() {}' >k.cu
      printf 'app: main.c $(if $(GPU),k.o)\n\tcc main.c -o app\nk.o: k.cu\n\tnvcc -c k.cu\n' >Makefile
      echo 'targets: {t: {build: make, command: ./app}}' >gputest.yaml
      gputest-nvcc -c k.cu -o left-over.o
      toolchain sim-nvcc
      exits 1 run --no-coverage; case_is t cpu passed
      case_is t sim error build-cpu-only; case_is t cuda error build-cpu-only; says "k.cu has kernels"
      exits 1 run --no-coverage --build-only
      touch setup.py; exits 1 run --no-coverage --device sim; case_is t sim error extension-cpu-only
      echo 'targets: {t: {build: make GPU=1, command: ./app}}' >gputest.yaml
      exits 0 run --no-coverage --device sim

  a-setup-py-that-drops-its-extension-is-named:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project
      /usr/bin/python3 -c "import setuptools" 2>/dev/null || skip "setuptools is not installed"
      echo '__global__ void k() {}' >k.cu
      printf 'from setuptools import setup\nsetup(name="x", py_modules=[], ext_modules=[])\n' >setup.py
      echo 'targets: {t: {build: /usr/bin/python3 setup.py build_ext --inplace, command: "true"}}' >gputest.yaml
      toolchain sim-nvcc
      exits 1 run --no-coverage; case_is t cpu passed
      case_is t sim error extension-cpu-only; case_is t cuda error extension-cpu-only
      sed -i 's/--inplace/& \&\& touch x.whl/' gputest.yaml; exits 0 run --no-coverage
      # Its kernels may be compiled when it runs.
      sed -i 's/ && touch x.whl//' gputest.yaml; sed -i 's/, ext_modules=..//' setup.py; exits 0 run --no-coverage

  a-required-device-needs-more-than-host-tests:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project
      cat >t.cu <<'END'
      #include <stdio.h>
      #include <stdlib.h>
      __global__ void k() {}
      int main()
      {
          bool launches = getenv("LAUNCH");
          if (launches)
              k<<<1, 1>>>();
          printf("1..3\nok 1 host\nok 2 odd # SKIP\nok 3 gpu%s\n", launches ? "" : " # SKIP no GPU");
      }
      END
      echo 'targets: {t: {sources: t.cu, framework: tap, devices: sim}, c: {command: "true", devices: cpu}}' >gputest.yaml
      exits 0 run --no-coverage --reports ../plain
      exits 3 merge ../plain --require sim; says "'t' launched no kernel"
      echo 'require: [cpu, sim]' >>gputest.yaml
      exits 3 run --no-coverage; results '.require == ["cpu", "sim"]'
      LAUNCH=1 exits 0 run --no-coverage
      exits 0 run c; exits 0 run --device cpu
      for shard in 1 2; do exits 0 run --no-coverage --shard $shard/2 --reports ../parts/$shard; done
      exits 3 merge ../parts
      printf 'targets: {c: {command: "true", devices: cpu}}\nrequire: sim\n' >gputest.yaml
      exits 3 run; says "sim is required"

  pytest-that-skips-its-gpu-tests-does-not-meet-require:
    <<: *test
    command: |
      . suites/e2e/gpu_steps.sh
      project
      /usr/bin/python3 -c "import pytest" 2>/dev/null || skip "pytest is not installed"
      printf 'import pytest\ndef test_host(): pass\ndef test_gpu(): pytest.skip("no GPU")\n' >test_a.py
      echo 'targets: {py: {framework: pytest, command: [/usr/bin/python3, -m, pytest], devices: [cpu, sim, cuda]}}' >gputest.yaml
      watched_driver 90
      exits 3 run --require cpu,sim; says "sim is required, but 'py' launched no kernel"
      exits 3 run --require cuda --device cuda; says "cuda is required, but 'py' launched no kernel"
      sed -i 's/framework: pytest/&, cases: [{match: "*test_gpu", skip: not ported}]/' gputest.yaml
      exits 0 run --require sim --device sim
