# gputest init: what it writes must run as it stands.
x-test: &test {devices: cpu, hide: nvcc, timeout: 3m, tags: init}

targets:
  init-finds-both-paths-of-loose-sources:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project; cp -R "$repo/example/." .
      exits 0 init; says "Next: gputest run"
      exits 0 run --no-coverage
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
