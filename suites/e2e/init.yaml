# gputest init: what it writes must run as it stands.
x-test: &test {devices: cpu, hide: nvcc, timeout: 3m, tags: init}

targets:
  init-finds-both-paths-of-loose-sources:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project; cp -R "$repo/example/." .
      exits 0 init; says "Next: gputest run"
      exits 0 run --no-coverage test_wave
      results '[.cases[] | select(.status == "passed" and .target == "test_wave") | .device] | unique == ["cpu", "sim"]'

  init-never-overwrites:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project
      exits 2 init; says "found no test"; [ ! -e gputest.yaml ] || fail "it wrote a file"
      echo 'int main(void) { return 0; }' >"it's #1: [a].c"
      ln -s nowhere gputest.yaml; exits 2 init; says "exists already"; rm gputest.yaml
      exits 0 init; exits 0 run --no-coverage
      echo '# mine' >gputest.yaml; exits 2 init; equal "$(cat gputest.yaml)" "# mine"

  a-drafted-suite-passes-only-once-it-is-completed:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project
      cat >saxpy.cu <<'END'
      __global__ void saxpy(int n, float a, const float *__restrict__ x, float *y)
      {
          int i = blockIdx.x * blockDim.x + threadIdx.x;
          if (i < n)
              y[i] += a * x[i];
      }
      END
      exits 0 init; exits 0 run --no-coverage; case_is only-compiles sim passed
      sed -i 's/^# //' gputest.yaml
      exits 1 run --no-coverage saxpy; says TODO
      sed -i 's/"TODO"/"a * x[i] + y[i]"/' gputest.yaml
      exits 0 run --no-coverage saxpy; case_is saxpy/n=33 sim passed

  init-adopts-cmake-make-and-pytest:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      program() { printf 'int main(void)\n{\n#ifdef USE_CUDA\nreturn 1;\n#endif\nreturn 0;\n}\n' >unit.c; }
      project "" cmake; program
      printf '%s\n' 'cmake_minimum_required(VERSION 3.18)' 'project(demo C)' 'option(DEMO_TESTS "" OFF)' \
        'option(DEMO_WITH_CUDA "" ON)' 'if(DEMO_WITH_CUDA)' 'add_definitions(-DUSE_CUDA)' 'endif()' \
        'if(DEMO_TESTS)' 'enable_testing()' 'add_executable(unit unit.c)' 'add_test(unit unit)' 'endif()' >CMakeLists.txt
      exits 0 init; exits 1 run --no-coverage; case_is demo/unit cpu passed; case_is demo/unit sim failed assertion
      project "" make; program
      printf 'ifeq ($(GPU),1)\nCFLAGS += -DUSE_CUDA\nendif\nunit: unit.c\n\t$(CC) $(CFLAGS) $< -o $@\ntest: unit\n\t./unit && echo done\n' >Makefile
      exits 0 init; exits 1 run --no-coverage; case_is make cpu passed; case_is make sim failed assertion
      project "" python; mkdir tests; printf 'def test_one():\n    assert True\n' >tests/test_a.py
      # Debian installs pytest for its own Python, which need not be the first on PATH.
      mkdir ../bin; ln -s /usr/bin/python3 ../bin; PATH=$PWD/../bin:$PATH
      exits 0 init; exits 0 run; results '[.cases[] | select(.target == "python") | .name | test("test_one")] == [true]'

  init-asks-cmake-about-loops-and-back-ends:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project adopt/programs-made-in-a-loop loop
      echo 'file(WRITE ${CMAKE_SOURCE_DIR}/stray "")' >>CMakeLists.txt
      mkdir ../tmp; export TMPDIR="$PWD/../tmp"
      exits 0 init --no-configure; says 'told not to run'; never_says configuring; rm gputest.yaml
      exits 0 init; says "now runs this project's configure step"
      equal "$(ls -A . ../tmp | xargs)" ".: CMakeLists.txt gputest.yaml tests ../tmp:"
      grep -qF 'programs: test_*' gputest.yaml && grep -qF 'require: [sim]' gputest.yaml || fail "$(cat gputest.yaml)"

      project adopt/back-ends back-ends
      exits 0 init; says '-DWITH_VIEWER=OFF leaves out a part'; says 'GPU_ARCH=sm_75 is a guess'
      exits 1 run --no-coverage
      case_is ports/sum cpu passed; case_has ports/sum cpu output Serial
      case_is ports/sum sim failed assertion; case_has ports/sum sim output Cuda

  init-says-what-does-not-configure:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project
      printf '%s\n' 'cmake_minimum_required(VERSION 3.19)' 'project(demo NONE)' 'option(USE_CUDA "" OFF)' 'enable_testing()' \
        'add_test(fine true)' 'if(USE_CUDA)' 'message(FATAL_ERROR "it takes cuWonder")' 'endif()' >CMakeLists.txt
      exits 0 init; says 'does not configure for sim with -DUSE_CUDA=ON'; says 'CMakeLists.txt:7: it takes cuWonder'
      exits 1 run --no-coverage; case_is demo/fine cpu passed; case_is demo sim error build-failed

  init-lets-a-build-read-git-and-its-neighbours:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project; mkdir -p app/vendor/.git; echo 'enable_testing()' >common.cmake
      printf '%s\n' 'cmake_minimum_required(VERSION 3.19)' 'project(demo NONE)' 'include(../common.cmake)' \
        'execute_process(COMMAND git describe --tags OUTPUT_VARIABLE tag)' 'execute_process(COMMAND git tag v7-stray)' \
        'if(tag MATCHES v7 AND EXISTS ${CMAKE_SOURCE_DIR}/vendor/.git)' 'add_test(fine true)' 'endif()' >app/CMakeLists.txt
      git init -q; git -c user.name=t -c user.email=t@example.invalid commit -q --allow-empty -m first; git tag v7
      cd app; exits 0 init; says 'demo: the tests that CTest knows'; never_says settle; equal "$(git tag)" v7

  init-asks-make-about-ports-and-variables:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project adopt/two-ports ports
      mkdir hip; echo '#include <hip/hip_runtime.h>' >hip/main.cpp; printf 'app: main.cpp\n\tc++ $^ -o $@\n' >hip/Makefile
      exits 0 init; says "'hip' is left out"; exits 0 run --no-coverage
      results '[.cases[] | select(.status == "passed" and .device != "host") | [.target, .device]] == [["cuda", "sim"], ["omp", "cpu"]]'

      project "" variables; mkdir t; touch k.cu t/a.c t/b.c
      cat >Makefile <<'END'
      NVCC := /opt/cuda/bin/nvcc -O2
      $(shell touch stray)
      define program
      $(1): t/$(1).c $(if $(filter yes,$(GPU)),k.o)
      	$$(CC) $$^ -o $$@
      endef
      $(foreach name,a b,$(eval $(call program,$(name))))
      k.o: k.cu
      	$(NVCC) -c $<
      check: a b
      	@./b --all
      END
      exits 0 init; [ ! -e stray ] || fail "the dry run wrote into the project"
      for line in 'command: [./b, --all]' 'build: make a b GPU=no' "build: \"make a b GPU=yes 'NVCC=nvcc -O2'\""; do
          grep -qF -- "$line" gputest.yaml || fail "no '$line' in $(cat gputest.yaml)"
      done

      project "" nested; mkdir t; touch t/a.c; printf 'all:\n\t$(MAKE) -C t\ntest:\n\t$(MAKE) -C t run\n' >Makefile
      printf 'a: a.c\n\t$(if $(filter cuda,$(BACKEND)),nvcc,cc) -DX a.c -o a\nrun: a\n\t./a | cat\n' >t/Makefile
      exits 0 init; equal "$(sed -n 's/^ *\(build\|command\): //p' gputest.yaml | xargs)" "make make test make BACKEND=cuda make test BACKEND=cuda"

      project "" shared; echo 'int f(void) { return 0; }' >f.c; echo 'int f(void); int main(void) { return f(); }' >t.c
      printf 'test_f: t.c libf.so\n\tcc t.c -L. -lf -o $@\nlibf.so: f.c\n\tcc -shared -fPIC f.c -o $@\n' >Makefile
      exits 0 init; exits 0 run --no-coverage; case_is test_f cpu passed

      # A test that fails must not look like a failure to compile.
      project "" at-once; echo 'int main(void) { return 1; }' >t.c
      printf 'all: test\ntest:\n\tcc t.c && ./a.out\n' >Makefile
      exits 0 init; exits 1 run --no-coverage; case_is at-once cpu failed assertion
